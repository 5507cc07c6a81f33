import { isConfirmed, nonceOf, type TransactionProposal } from './proposals'
import { queuedOwnership, voidsQueue } from './queuedOwnership'
import type { AddedSafe } from './safes'

/** The fully signed transactions that can run one after another from now. A conflict ends the run: that choice is the user's. */
export function readyRun(queue: TransactionProposal[], safe: AddedSafe): TransactionProposal[] {
  const run: TransactionProposal[] = []
  let { state } = safe
  for (let nonce = state.nonce; ; nonce++) {
    const [only, rival] = queue.filter((proposal) => nonceOf(proposal) === nonce)
    if (!only || rival || only.status.step !== 'open' || !isConfirmed(only, state)) return run
    run.push(only)
    if (voidsQueue(safe, only.payload.transaction)) return run
    const { owners, threshold } = queuedOwnership([only], { ...safe, state }, nonce + 1n).ownership
    state = { ...state, owners: [...owners], threshold }
  }
}
