import { Usb } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { isUnanswered } from '../../domain/devices'
import { Page } from '../kit/Layout'
import { Empty } from '../kit/Notice'
import { useRow } from '../state/tables'
import { takeCall } from './takeCall'

/** Takes a call over from a small window. */
export function DeviceCallPage(): ReactNode {
  const call = useRow('deviceCalls', 'device')
  const [atOpening] = useState(call)
  useEffect(() => atOpening && takeCall(atOpening, true), [atOpening])
  return (
    <Page title="Hardware wallet" narrow>
      {!isUnanswered(call) && (
        <Empty icon={Usb} title="Nothing waits for a device">
          You can close this tab, and go back to your request.
        </Empty>
      )}
    </Page>
  )
}
