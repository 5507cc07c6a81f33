import { type ReactNode, useState } from 'react'
import { useRoute } from 'wouter'
import { isDeviceKind } from '../../domain/devices'
import { Page } from '../kit/Layout'
import { Notice } from '../kit/Notice'
import { NotFound } from '../shell/NotFound'
import { routes } from '../shell/routes'
import { ConnectDevice, connectTitle } from './ConnectDevice'

/** The browser's picker and the camera's prompt need a tab, so the small windows send the user here. */
export function ConnectDevicePage(): ReactNode {
  const kind = useRoute<{ kind: string }>(routes.connectDevice(':kind'))[1]?.kind ?? ''
  const [connected, setConnected] = useState<string>()
  if (!isDeviceKind(kind)) return <NotFound title="There is no such kind of device" />
  return (
    <Page title={connectTitle(kind)} narrow>
      {connected === kind ? (
        <Notice tone="good">
          <strong>Connected.</strong> You can close this tab, and go back to your request.
        </Notice>
      ) : (
        <div className="card stack">
          <ConnectDevice key={kind} kind={kind} onDone={() => setConnected(kind)} />
        </div>
      )}
    </Page>
  )
}
