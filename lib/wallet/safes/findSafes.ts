import type { Address } from 'viem'
import { failure } from '../../core/errors'
import { parseLocator } from '../../formats/safeLocator'
import { withHostAtFault } from '../../node/node'
import { readSafe } from '../../node/readSafe'
import type { Sighting } from '../../protocol/safes'
import type { SafeRef } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import { chainsOf, enabledChains, nodeOf, type Wallet } from '../wallet'

export async function lookForSafe(wallet: Wallet, { chainId, safe }: SafeRef): Promise<Sighting> {
  try {
    return await readSafe(nodeOf(wallet, chainId), safe)
  } catch (error) {
    await carryOn(wallet, 'Looking for a Safe', 'node-unreachable', 'rate-limited')(error)
    return { chainId, safe, found: 'unreachable', reason: withHostAtFault(error) }
  }
}

/** The address in what the user pasted, and the chains to search for it: the one it names, or all. */
export function locateSafe(
  wallet: Wallet,
  { text }: { text: string },
): { safe: Address; chainIds: number[] } {
  const { address, chain } = parseLocator(text, chainsOf(wallet))
  const chainIds = (chain ? [chain] : enabledChains(wallet)).map(({ id }) => id)
  if (chainIds.length === 0)
    throw failure('not-possible', 'Every network is turned off. Turn one on in the options.')
  return { safe: address, chainIds }
}
