import { type ReactNode, useMemo } from 'react'
import { count } from '../../core/text'
import { liveQueueOf, nonceOf } from '../../domain/proposals'
import { queuedOwnership, voidsQueue } from '../../domain/queuedOwnership'
import type { AddedSafe } from '../../domain/safes'
import type { Payload } from '../../safe/hashes'
import type { SafeTransaction } from '../../safe/transactions'
import { Notice } from '../kit/Notice'
import { useRows } from '../state/tables'

/** The signatures that it takes: today's threshold, or a higher one that the queue will have set by its turn. */
export function useThresholdFor(safe: AddedSafe, payload: Payload): number {
  const proposals = useRows('proposals')
  const nonce = payload.kind === 'transaction' ? payload.transaction.nonce : safe.state.nonce
  return useMemo(
    () => Math.max(safe.state.threshold, queuedOwnership(proposals, safe, nonce).ownership.threshold),
    [proposals, safe, nonce],
  )
}

/** What the queue does to this transaction, and this one to the queue. */
export function QueueEffects({
  safe,
  transaction,
}: {
  safe: AddedSafe
  transaction: SafeTransaction
}): ReactNode {
  const queue = liveQueueOf(useRows('proposals'), safe)
  const threshold = useThresholdFor(safe, { kind: 'transaction', transaction })
  const upgrade = queue.find(
    (each) => nonceOf(each) < transaction.nonce && voidsQueue(safe, each.payload.transaction),
  )
  const voided = voidsQueue(safe, transaction)
    ? queue.filter((each) => nonceOf(each) > transaction.nonce)
    : []
  return (
    <>
      {upgrade && (
        <Notice tone="warn">
          Nonce {String(nonceOf(upgrade))} upgrades this Safe, which voids every signature made before it.
          Execute the upgrade first, and sign this afterwards.
        </Notice>
      )}
      {voided.length > 0 && (
        <Notice tone="warn">
          This upgrade voids the {count(voided.length, 'transaction')} queued behind it (nonce{' '}
          {voided.map(nonceOf).join(', ')}). Each has to be proposed and signed again.
        </Notice>
      )}
      {threshold > safe.state.threshold && (
        <Notice>
          A transaction before this one raises the threshold, so this needs {count(threshold, 'signature')}.
        </Notice>
      )}
    </>
  )
}
