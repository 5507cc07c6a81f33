import type { ReactNode } from 'react'
import { Button } from '../kit/Button'
import { Failure, Notice } from '../kit/Notice'
import { useRow } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { CancelWait, WalletWait } from './WalletWait'

/** Speeds up or cancels a waiting transaction that Shards has broadcast. One that a wallet sent is that wallet's to replace. */
export function Resend({ id }: { id: string }): ReactNode {
  const broadcast = useRow('broadcasts', id)
  const action = useAction()
  if (!broadcast) return null
  const { successor } = broadcast
  const isCancelling = successor?.isCancellation === true
  const resend = (isCancellation: boolean): Promise<void> =>
    action.run(() => command('resendTransaction', { id, isCancellation }))
  return (
    <>
      {successor && (
        <Notice>
          {isCancelling
            ? 'A cancellation was sent. Until it is mined, the transaction can still run.'
            : 'It was sent again with a higher fee.'}
          <p className="mono">{successor.hash}</p>
        </Notice>
      )}
      <Failure error={action.error} />
      <WalletWait
        about={id}
        cancel={<CancelWait about={id} />}
        otherwise={
          <div className="row wrap">
            <Button grow disabled={action.busy} onClick={() => resend(isCancelling)}>
              {isCancelling ? 'Speed up the cancellation' : 'Speed up'}
            </Button>
            {!isCancelling && (
              <Button grow disabled={action.busy} onClick={() => resend(true)}>
                Cancel the transaction
              </Button>
            )}
          </div>
        }
      />
    </>
  )
}
