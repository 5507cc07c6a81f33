import type { ReactNode } from 'react'
import { showDialog, useWalletDialog } from '../connect/showDialog'
import { Dialog } from '../kit/Dialog'
import { ConnectDevice, connectTitle } from './ConnectDevice'

export function ConnectDeviceDialog(): ReactNode {
  const open = useWalletDialog((state) => state.open)
  const close = (): void => showDialog(undefined)
  return (
    open?.name === 'device' && (
      <Dialog
        title={connectTitle(open.kind)}
        className="broad"
        staysOpen
        onClose={close}
        onBack={() => showDialog({ name: 'connect' })}
      >
        <ConnectDevice kind={open.kind} onDone={close} />
      </Dialog>
    )
  )
}
