import { decodeCall } from '../safe/decode'
import { type Ownership, ownershipAfter } from '../safe/settings'
import { liveQueueOf, nonceOf, type Proposal, recommendedNonce } from './proposals'
import type { AddedSafe } from './safes'

export const isSameOwnership = (a: Ownership, b: Ownership): boolean =>
  a.threshold === b.threshold && a.owners.join() === b.owners.join()

/**
 * The owners and threshold that a new transaction will find, once the queue before it has run.
 * `undecidedAt` is a nonce whose rivals would leave different ones, and the ownership is then that before it.
 */
export function queuedOwnership(
  proposals: readonly Proposal[],
  added: AddedSafe,
): { ownership: Ownership; undecidedAt?: bigint } {
  const { safe, state } = added
  const queue = liveQueueOf(proposals, added)
  const end = recommendedNonce(proposals, added)
  let ownership: Ownership = { owners: state.owners, threshold: state.threshold }
  for (let nonce = state.nonce; nonce < end; nonce++) {
    const [first = ownership, ...others] = queue
      .filter((proposal) => nonceOf(proposal) === nonce)
      .map(({ payload }) =>
        ownershipAfter(safe, ownership, [decodeCall(payload.transaction, safe, state.libraries)]),
      )
    if (others.some((other) => !isSameOwnership(first, other))) return { ownership, undecidedAt: nonce }
    ownership = first
  }
  return { ownership }
}

export const undecidedText = (nonce: bigint): string =>
  `The transactions that compete at nonce ${nonce} would leave different owners. Execute one of them first.`
