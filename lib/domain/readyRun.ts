import { isConfirmed, nonceOf, type TransactionProposal } from './proposals'
import { queuedOwnership, voidsQueue } from './queuedOwnership'
import type { AddedSafe } from './safes'

/** The Safe with the owners and threshold that it has once `run` has been executed up to `nonce`. */
export function afterRun(run: readonly TransactionProposal[], safe: AddedSafe, nonce: bigint): AddedSafe {
  const { owners, threshold } = queuedOwnership(run, safe, nonce).ownership
  return { ...safe, state: { ...safe.state, owners: [...owners], threshold } }
}

/** The fully signed transactions that can run one after another from now. A conflict ends the run: that choice is the user's. */
export function readyRun(queue: TransactionProposal[], safe: AddedSafe): TransactionProposal[] {
  const run: TransactionProposal[] = []
  let due = safe
  for (let { nonce } = safe.state; ; nonce++) {
    const [only, rival] = queue.filter((proposal) => nonceOf(proposal) === nonce)
    if (!only || rival || only.status.step !== 'open' || !isConfirmed(only, due.state)) return run
    run.push(only)
    if (voidsQueue(safe, only.payload.transaction)) return run
    due = afterRun([only], due, nonce + 1n)
  }
}
