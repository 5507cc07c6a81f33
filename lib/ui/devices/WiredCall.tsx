import { type ReactNode, useEffect, useState } from 'react'
import type { DeviceCall, WiredKind } from '../../domain/devices'
import { Loading } from '../kit/Notice'
import { DeviceStatus } from './DeviceStatus'
import { ExpectedScreens } from './ExpectedScreens'
import { sendAnswer } from './sendAnswer'
import { useDevice } from './useDevice'

export function WiredCall({ kind, call: given }: { kind: WiredKind; call: DeviceCall }): ReactNode {
  // A new worker sends the same row as a new object, which must not ask the device a second time.
  const [{ call, signer, ask }] = useState(given)
  const state = useDevice(kind)
  const { session, display } = state
  useEffect(() => {
    session?.device
      .sign(signer, ask)
      .then((signature) => sendAnswer(call, signature))
      .catch(session.fail)
  }, [session, call, signer, ask])
  return (
    <>
      <DeviceStatus state={state} otherwise={<Loading>Asking the device…</Loading>} />
      {display && <ExpectedScreens display={display} />}
    </>
  )
}
