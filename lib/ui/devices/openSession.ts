import pLimit from 'p-limit'
import type { Device, Host } from '../../devices/device'
import type { WiredKind } from '../../domain/devices'
import { loadDrivers } from './loadDrivers'

/** A device is opened only after the one before has been closed. */
let lastClosed: Promise<unknown> = Promise.resolve()

/** Opens a device until `signal` aborts. It is asked for one thing at a time. */
export function openSession(kind: WiredKind, host: Host, turn: number, signal: AbortSignal): Promise<Device> {
  const opening = lastClosed.then(loadDrivers).then((drivers) => drivers.open(kind, host, turn))
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve))
  // One that never opened, or has been unplugged, needs no closing.
  lastClosed = aborted.then(() => opening.then((device) => device.close())).catch(() => {})

  const limit = pLimit(1)
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    limit(() => {
      signal.throwIfAborted()
      return work().finally(() => host.prompt(undefined))
    })
  return opening.then((device) => ({
    ...device,
    address: (path) => inTurn(() => device.address(path)),
    showAddress: (path) => inTurn(() => device.showAddress(path)),
    sign: (signer, ask) => inTurn(() => device.sign(signer, ask)),
  }))
}
