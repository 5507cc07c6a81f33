import type { ReactNode } from 'react'
import { isKind } from '../../core/errors'
import type { LimitPayment } from '../../domain/limitPayments'
import type { Risk } from '../../safe/risks'
import { CheckWallets } from '../connect/CheckWallets'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { CancelWait, WalletWait } from '../connect/WalletWait'
import { Button } from '../kit/Button'
import { Failure, Loading } from '../kit/Notice'
import { useArmed } from '../kit/useArmed'
import { useAcceptance } from '../review/useAcceptance'
import { go, routes } from '../shell/routes'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { PaymentOutcome } from './PaymentOutcome'

type Props = {
  payment: LimitPayment
  graveRisks: Risk[]
  /** The node's checks could still turn up a grave risk. */
  isChecking: boolean
  /** The worker's gate has found a grave risk that the screen does not show. */
  onNewRisk(): void
}

export function PaymentActions({ payment, graveRisks, isChecking, onNewRisk }: Props): ReactNode {
  const { id, chainId, spender, state } = payment
  const choice = useSignerChoice(chainId, { only: [spender] })
  const { signer } = choice
  const isArmed = useArmed(id)
  const action = useAction()
  const { accepted, isAccepted, checkbox } = useAcceptance([{ proposal: id, risks: graveRisks }])

  const pay = (connection: string): Promise<void> =>
    command('payFromLimit', { id, connection, accepted }).catch((error: unknown) => {
      if (isKind(error, 'not-accepted')) onNewRisk()
      throw error
    })

  async function discard(): Promise<void> {
    await command('discardLimitPayment', { id })
    go(routes.safe(payment, 'limits'))
  }

  const nextStep = (
    <>
      <Failure error={action.error} />
      {action.busy && <Loading>Checking once more…</Loading>}
      {signer && checkbox}
      {signer ? (
        <SignerPicker choice={choice} />
      ) : (
        <p className="muted">Connect the wallet that has this limit.</p>
      )}
      {!signer && <CheckWallets />}
      <div className="row">
        <Button disabled={action.busy} onClick={() => action.run(discard)}>
          Discard
        </Button>
        {signer ? (
          <Button
            kind={graveRisks.length > 0 ? 'danger' : 'primary'}
            grow
            disabled={!isArmed || isChecking || action.busy || !isAccepted}
            onClick={() => action.run(() => pay(signer.connection))}
          >
            {choice.isLocked ? 'Unlock and pay' : 'Pay'}
          </Button>
        ) : (
          <ConnectButton another grow />
        )}
      </div>
    </>
  )
  return (
    <footer className="stack">
      <WalletWait
        about={id}
        cancel={<CancelWait about={id} />}
        otherwise={state.step === 'draft' ? nextStep : <PaymentOutcome payment={payment} />}
      />
    </footer>
  )
}
