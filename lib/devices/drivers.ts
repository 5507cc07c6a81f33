// What the devices' frame offers its page. Each maker's code is loaded only when it is asked for.
import type { WiredKind } from '../domain/devices'
import { type Device, DeviceFault, type Host } from './device'
import { type Driver, openDevice } from './openDevice'

export type Drivers = {
  open(kind: WiredKind, host: Host, turn: number): Promise<Device>
  qr(): Promise<typeof import('./qr/qr')>
}

async function driverOf(kind: WiredKind): Promise<Driver> {
  // Firefox has neither bus, so its package leaves both drivers out.
  if (import.meta.env.FIREFOX) throw new DeviceFault('absent')
  switch (kind) {
    case 'ledger':
      return (await import('./ledger/ledger')).openLedger
    case 'trezor':
      return (await import('./trezor/trezor')).openTrezor
  }
}

export const drivers: Drivers = {
  open: async (kind, host, turn) => openDevice(kind, await driverOf(kind), host, turn),
  qr: () => import('./qr/qr'),
}
