import { create } from 'zustand'
import type { DeviceKind } from '../../domain/devices'
import { go, routes } from '../shell/routes'

export type OpenDialog =
  | { name: 'connect' }
  | { name: 'device'; kind: DeviceKind }
  | { name: 'account' | 'network'; connection: string }

export const useWalletDialog = create<{ open?: OpenDialog }>(() => ({}))

export const showDialog = (open: OpenDialog | undefined): void => useWalletDialog.setState({ open })

/** Only the app host has the chooser of a device's accounts. Any other page opens a tab for it. */
export function showDeviceAccounts(kind: DeviceKind): void {
  const isHost = location.pathname === '/app-host.html'
  showDialog(isHost ? { name: 'device', kind } : undefined)
  if (!isHost) go(routes.connectDevice(kind))
}
