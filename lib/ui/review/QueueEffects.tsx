import type { ReactNode } from 'react'
import { count } from '../../core/text'
import { liveQueueOf, nonceOf } from '../../domain/proposals'
import { voidsQueue } from '../../domain/queuedOwnership'
import type { AddedSafe } from '../../domain/safes'
import type { SafeTransaction } from '../../safe/transactions'
import { PartyNames } from '../addresses/PartyName'
import { Notice } from '../kit/Notice'
import { useStateAtTurn } from '../queue/useStateAtTurn'
import { useRows } from '../state/tables'

/** What the queue does to this transaction, and this one to the queue. */
export function QueueEffects({
  safe,
  transaction,
}: {
  safe: AddedSafe
  transaction: SafeTransaction
}): ReactNode {
  const queue = liveQueueOf(useRows('proposals'), safe)
  const { owners, threshold } = useStateAtTurn(safe, { kind: 'transaction', transaction })
  const leaving = safe.state.owners.filter((owner) => !owners.includes(owner))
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
      {leaving.length > 0 && (
        <Notice>
          A transaction before this one removes <PartyNames chainId={safe.chainId} addresses={leaving} />,
          whose signature will then not count.
        </Notice>
      )}
    </>
  )
}
