import './devices.css'
import type { ReactNode } from 'react'
import type { Address, Hex } from 'viem'
import { formatAmount } from '../../core/amounts'
import { reveal } from '../../core/text'
import type { DeviceCall } from '../../domain/devices'
import { termsOf } from '../../domain/transactionTerms'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Fact, Facts } from '../kit/Facts'
import { go, routes } from '../shell/routes'
import { useChain } from '../state/tables'
import { perform } from '../state/worker'
import { QrCall } from './QrCall'
import { WiredCall } from './WiredCall'

function Terms({ from, unsigned }: { from: Address; unsigned: Hex }): ReactNode {
  const { chainId, nonce, maxFee, to, value, data } = termsOf(unsigned)
  const isCancellation = to === from && value === 0n && !data
  const { name, currency } = useChain(chainId)
  return (
    <>
      <Fact label="Network">{reveal(name)}</Fact>
      <Fact label="Network fee">
        At most {formatAmount(maxFee, currency.decimals)} {reveal(currency.symbol)}
      </Fact>
      <Fact label="Account nonce">{nonce}</Fact>
      {isCancellation && (
        <Fact label="Purpose">
          It cancels the waiting transaction, by sending nothing to this same account in its place.
        </Fact>
      )}
    </>
  )
}

/** Speaks to the device for the worker, and shows meanwhile what the device should display. */
export function DeviceCallDialog({ call }: { call: DeviceCall }): ReactNode {
  const { signer, ask, name } = call
  const cancel = (): void => perform('cancelDeviceCall', { call: call.call })
  const title = `${ask.kind === 'transaction' ? 'Send' : 'Sign'} with ${reveal(name)}`
  return (
    <Dialog title={title} className="broad" staysOpen onClose={cancel}>
      <Facts>
        <Fact label="Account" mono>
          {signer.account}
        </Fact>
        {ask.kind === 'transaction' && <Terms from={signer.account} unsigned={ask.unsigned} />}
      </Facts>
      {signer.device === 'qr' ? <QrCall call={call} /> : <WiredCall kind={signer.device} call={call} />}
      <div className="row spread dialog-foot">
        <Button onClick={cancel}>Cancel</Button>
        {location.pathname === '/approval.html' && (
          <Button kind="quiet" onClick={() => go(routes.deviceCall)}>
            Continue in a tab
          </Button>
        )}
      </div>
    </Dialog>
  )
}
