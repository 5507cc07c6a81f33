import { second } from '../core/constants'
import { messageOf } from '../core/errors'
import { sleep } from '../core/time'
import type { WiredKind } from '../domain/devices'
import { busOf, countDevices } from './buses'
import { type Device, DeviceFault, type Host } from './device'

export type Driver = (host: Host, index: number) => Promise<Device>

const lookEvery = 300
/** A Ledger leaves the bus when an app opens, and its kit waits this long for it to come back. */
const longestRestart = 6 * second

/**
 * Opens a device that is plugged in, and gives its faults their causes. With several devices, each `turn` reaches
 * the next.
 */
export async function openDevice(kind: WiredKind, driver: Driver, host: Host, turn = 0): Promise<Device> {
  const present = await countDevices(kind)
  if (present === 0) throw new DeviceFault('absent')
  const listening = new AbortController()
  let isUnplugged = false
  for (const event of ['connect', 'disconnect'])
    busOf(kind)?.addEventListener(
      event,
      () => {
        isUnplugged = event === 'disconnect'
      },
      listening,
    )

  /** A withdrawn permission takes the device off the list with no event, and may leave a call waiting for ever. */
  async function isWithdrawn(): Promise<boolean> {
    const isGone = (await countDevices(kind)) < present
    await sleep(lookEvery)
    return isGone && !isUnplugged && (await countDevices(kind)) < present
  }

  async function explain(error: unknown): Promise<never> {
    if (error instanceof DeviceFault && !['held', 'busy', 'unforeseen', 'pulled-out'].includes(error.fault))
      throw error
    if (await isWithdrawn()) throw new DeviceFault('permission-withdrawn')
    if (isUnplugged) throw new DeviceFault('pulled-out')
    throw error instanceof DeviceFault ? error : new DeviceFault('unforeseen', messageOf(error))
  }

  async function watched<T>(work: Promise<T>): Promise<T> {
    let isOver = false
    const loss = (async (): Promise<never> => {
      for (let away = 0; !isOver; away = isUnplugged ? away + lookEvery : 0) {
        if (await isWithdrawn()) throw new DeviceFault('permission-withdrawn')
        if (away > longestRestart) throw new DeviceFault('pulled-out')
      }
      return new Promise(() => {})
    })()
    return Promise.race([work.catch(explain), loss]).finally(() => {
      isOver = true
    })
  }

  const device = await watched(driver(host, turn % present)).catch((error: unknown) => {
    listening.abort()
    throw error
  })
  return {
    ...device,
    address: (path) => watched(device.address(path)),
    showAddress: (path) => watched(device.showAddress(path)),
    async sign(signer, ask) {
      const found = await watched(device.address(signer.path))
      if (found !== signer.account)
        throw new DeviceFault('other-key', `At ${signer.path} it has ${found}, and not ${signer.account}.`)
      return watched(device.sign(signer, structuredClone(ask)))
    },
    close() {
      listening.abort()
      return device.close()
    },
  }
}
