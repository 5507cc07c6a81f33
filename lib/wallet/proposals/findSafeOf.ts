import type { Address } from 'viem'
import { failure, invalid } from '../../core/errors'
import { adviceOnMissing } from '../../core/obstacles'
import { prefixOf } from '../../core/prefixes'
import type { Payload } from '../../safe/hashes'
import type { SafeRef, SafeState } from '../../safe/state'
import { chainsOf, type Engine } from '../engine'
import { lookForSafe } from '../safes/findSafes'

/** Before 1.3.0 a signature is good on every chain that has the Safe, so only the user's own choice can name one. */
function chainOfOldSafe({ store }: Engine, address: Address): number {
  const [added, other] = store.safes.all().filter(({ safe }) => safe === address)
  if (added && !other) return added.chainId
  const way = added
    ? 'You have that Safe on several networks, so ask for a link, which names one.'
    : `Add the Safe ${address} first.`
  throw failure(
    'not-possible',
    `This proposal is for a Safe older than 1.3.0, and so names no network. ${way}`,
  )
}

/** The Safe that a proposal from outside is for, as the chain has it now. It need not have been added. */
export async function findSafeOf(
  engine: Engine,
  { safe, chainId = chainOfOldSafe(engine, safe) }: { safe: Address; chainId?: number },
): Promise<SafeRef & { state: SafeState }> {
  if (!chainsOf(engine).some(({ id }) => id === chainId)) {
    const prefix = prefixOf(chainId)
    throw failure(
      'not-possible',
      `This proposal is for chain ${chainId}${prefix ? ` (${prefix})` : ''}. ${adviceOnMissing(chainId)}`,
    )
  }
  const lookup = await lookForSafe(engine, { chainId, safe })
  if (lookup.found !== 'safe') throw invalid(lookup.reason)
  return { chainId, safe, state: lookup.state }
}

export function assertNonceFree(payload: Payload, { nonce }: SafeState): void {
  if (payload.kind === 'transaction' && payload.transaction.nonce < nonce)
    throw failure(
      'not-possible',
      `Its nonce, ${payload.transaction.nonce}, has been used: it was executed or replaced.`,
    )
}
