import './devices.css'
import { type ReactNode, useCallback, useState } from 'react'
import { busOf } from '../../devices/buses'
import type { AccountSource } from '../../devices/device'
import type { DeviceKind, WiredKind } from '../../domain/devices'
import { Failure, Loading, Notice } from '../kit/Notice'
import { AccountChooser } from './AccountChooser'
import { DeviceStatus } from './DeviceStatus'
import { faultOf, makerNames } from './faults'
import { Scanner } from './Scanner'
import { useDevice } from './useDevice'
import { type QrDriver, useQrDriver } from './useQrDriver'

type Props<Kind> = { kind: Kind; onDone(): void }

export const connectTitle = (kind: DeviceKind): string =>
  `Connect ${kind === 'qr' ? 'an air-gapped device' : `a ${makerNames[kind]}`}`

function ConnectWired({ kind, onDone }: Props<WiredKind>): ReactNode {
  const state = useDevice(kind)
  const { session, question, prompt } = state
  // The rows say what is awaited once they are there, and a line that came and went would move them.
  const isQuiet = session && !question && prompt === 'confirm'
  return (
    <>
      {kind === 'trezor' && !session && (
        <p className="small muted">
          Shards speaks to the Model One, Model T, Safe 3 and Safe 5. For a Safe 7, connect a browser wallet
          that supports it.
        </p>
      )}
      {!isQuiet && <DeviceStatus state={state} />}
      {session && (
        <div className="stack" hidden={question !== undefined}>
          <AccountChooser kind={kind} source={session.device} onFault={session.fail} onDone={onDone} />
        </div>
      )}
    </>
  )
}

function ConnectByCodes({ driver, onDone }: { driver: QrDriver; onDone(): void }): ReactNode {
  const [read] = useState(() => driver.createAccountsReader())
  const [{ source, error }, setState] = useState<{ source?: AccountSource; error?: string }>({})
  const fail = useCallback((cause: unknown) => setState({ error: faultOf(cause).detail }), [])
  if (source) return <AccountChooser kind="qr" source={source} onFault={fail} onDone={onDone} />
  return (
    <>
      <p className="muted">
        On the device, choose to connect a software wallet, and pick MetaMask. It then shows its public
        accounts as a QR code.
      </p>
      <Failure error={error} />
      <Scanner
        driver={driver}
        wanted="that code"
        read={read}
        onResult={(found) => setState({ source: found })}
      />
    </>
  )
}

function ConnectAirGapped({ onDone }: { onDone(): void }): ReactNode {
  const driver = useQrDriver()
  return driver ? (
    <ConnectByCodes driver={driver} onDone={onDone} />
  ) : (
    <Loading>Starting the scanner…</Loading>
  )
}

export function ConnectDevice({ kind, onDone }: Props<DeviceKind>): ReactNode {
  if (kind === 'qr') return <ConnectAirGapped onDone={onDone} />
  if (busOf(kind)) return <ConnectWired kind={kind} onDone={onDone} />
  return (
    <Notice>
      <strong>
        This browser has no {kind === 'ledger' ? 'WebHID' : 'WebUSB'}, so Shards cannot reach a{' '}
        {makerNames[kind]} from it.
      </strong>{' '}
      Use Shards in Chrome, Edge or Brave, or connect a wallet that reaches the device, such as Frame. An
      air-gapped device works here by QR codes.
    </Notice>
  )
}
