import type { Address } from 'viem'
import { failure } from '../../core/errors'
import type { SafeLookup } from '../../domain/safes'
import { parseLocator } from '../../formats/safeLocator'
import { withHostAtFault } from '../../node/node'
import { readSafe } from '../../node/readSafe'
import type { SafeRef } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import { chainsOf, type Engine, enabledChains, nodeOf } from '../engine'

export async function lookForSafe(engine: Engine, { chainId, safe }: SafeRef): Promise<SafeLookup> {
  try {
    return await readSafe(nodeOf(engine, chainId), safe)
  } catch (error) {
    await carryOn(engine, 'Looking for a Safe', 'node-unreachable', 'rate-limited')(error)
    return { chainId, safe, found: 'unreachable', reason: withHostAtFault(error) }
  }
}

/** The address in what the user pasted, and the chains to search for it: the one it names, or all. */
export function locateSafe(
  engine: Engine,
  { text }: { text: string },
): { safe: Address; chainIds: number[] } {
  const { address, chain } = parseLocator(text, chainsOf(engine))
  const chainIds = (chain ? [chain] : enabledChains(engine)).map(({ id }) => id)
  if (chainIds.length === 0)
    throw failure('not-possible', 'Every network is turned off. Turn one on in the options.')
  return { safe: address, chainIds }
}
