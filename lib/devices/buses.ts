// The browser's own side of WebHID and WebUSB. It is all that a page needs without loading a driver.
import type { WiredKind } from '../domain/devices'

const ledger = { vendorId: 0x2c97 }
const trezor = { vendorId: 0x1209 }
/** The second is a Trezor in its bootloader. Other makers share that vendor id. */
const trezorProducts = [0x53c1, 0x53c0]

export const busOf = (kind: WiredKind): HID | USB | undefined =>
  kind === 'ledger' ? navigator.hid : navigator.usb

export const listLedgers = async (): Promise<HIDDevice[]> =>
  (await navigator.hid.getDevices()).filter(({ vendorId }) => vendorId === ledger.vendorId)

export const listTrezors = async (): Promise<USBDevice[]> =>
  (await navigator.usb.getDevices()).filter(
    ({ vendorId, productId }) => vendorId === trezor.vendorId && trezorProducts.includes(productId),
  )

/** The browser lists only devices that are both plugged in and allowed, and does not say which of the two is lacking. */
export const countDevices = async (kind: WiredKind): Promise<number> =>
  (await (kind === 'ledger' ? listLedgers() : listTrezors())).length

/** Opens the browser's picker, which needs a click and a tab. Returns whether a device was picked. */
export async function pickDevice(kind: WiredKind): Promise<boolean> {
  if (kind === 'ledger') return (await navigator.hid.requestDevice({ filters: [ledger] })).length > 0
  const filters = trezorProducts.map((productId) => ({ ...trezor, productId }))
  return navigator.usb.requestDevice({ filters }).then(
    () => true,
    (error: DOMException) => (error.name === 'NotFoundError' ? false : Promise.reject(error)),
  )
}
