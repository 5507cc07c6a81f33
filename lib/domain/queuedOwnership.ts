import { unique } from '../core/lists'
import { type Action, decodeCall, flatten } from '../safe/decode'
import { type Ownership, ownershipAfter } from '../safe/settings'
import type { Call } from '../safe/transactions'
import { isAtLeast } from '../safe/versions'
import { liveQueueOf, nonceOf, type Proposal, recommendedNonce } from './proposals'
import type { AddedSafe } from './safes'
import type { Turns } from './turns'

export const isSameOwnership = (a: Ownership, b: Ownership): boolean =>
  a.threshold === b.threshold && a.owners.join() === b.owners.join()

/** Only these can reach the Safe's own settings, and decoding a long queue of payouts is slow. */
export const actionsOn = ({ safe, state }: AddedSafe, call: Call): Action[] =>
  call.to === safe || call.operation === 1 ? flatten(decodeCall(call, safe, state.libraries)) : []

/**
 * The owners and threshold that a transaction at `end` will find, once the queue before it has run. `stages` has each
 * that holds on the way. `undecidedAt` is a nonce whose rivals would leave different ones, and the fold stops there.
 */
export function queuedOwnership(
  proposals: readonly Proposal[],
  added: AddedSafe,
  end = recommendedNonce(proposals, added),
): { ownership: Ownership; stages: Ownership[]; undecidedAt?: bigint } {
  const { safe, state } = added
  const queue = liveQueueOf(proposals, added).filter((proposal) => nonceOf(proposal) < end)
  let ownership: Ownership = { owners: state.owners, threshold: state.threshold }
  const stages = [ownership]
  for (const nonce of unique(queue.map(nonceOf))) {
    const [first = ownership, ...others] = queue
      .filter((proposal) => nonceOf(proposal) === nonce)
      .map(({ payload }) => ownershipAfter(safe, ownership, actionsOn(added, payload.transaction)))
    if (others.some((other) => !isSameOwnership(first, other)))
      return { ownership, stages, undecidedAt: nonce }
    ownership = first
    stages.push(first)
  }
  return { ownership, stages }
}

/** The selectors of `addOwnerWithThreshold`, `removeOwner`, `swapOwner` and `changeThreshold`. */
const changesOwnership = /0d582f13|f8dc5dd9|e318b52b|694e80c3/

export function turnsOf(proposals: readonly Proposal[], added: AddedSafe): Turns['changes'] {
  const queue = liveQueueOf(proposals, added)
  if (!queue.some(({ payload }) => changesOwnership.test(payload.transaction.data))) return []
  const nonces = unique(queue.map(nonceOf))
  const { stages } = queuedOwnership(queue, added, (nonces.at(-1) as bigint) + 1n)
  return nonces.flatMap((nonce, index) => {
    const [before, after] = [stages[index], stages[index + 1]]
    return before && after && !isSameOwnership(before, after)
      ? [{ nonce: nonce + 1n, owners: [...after.owners], threshold: after.threshold }]
      : []
  })
}

/** Safe 1.3.0 put the chain into the hash, so an upgrade from an older one voids every signature that is queued behind it. */
export const voidsQueue = (added: AddedSafe, transaction: Call): boolean =>
  !isAtLeast(added.state.version, '1.3.0') &&
  actionsOn(added, transaction).some(
    (action) =>
      action.kind === 'upgrade' || (action.kind === 'setting' && action.setting.change === 'singleton'),
  )

export const undecidedText = (nonce: bigint): string =>
  `The transactions that compete at nonce ${nonce} would leave different owners. Execute one of them first.`
