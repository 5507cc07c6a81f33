import { appName, providerRdns } from '../core/constants'
import { randomId } from '../core/ids'
import type { Provider } from './provider'

const icon = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96"><rect width="96" height="96" rx="22" fill="#10172b"/><path d="M46 14 20 50l26-7z" fill="#9db4ff"/><path d="m51 14 25 36-25-7z" fill="#5b7cfa"/><path d="m21 55 27.500-7.500L75 55 48.500 83z" fill="#fff"/></svg>',
)}`

function uuid(): string {
  const digits = randomId() + randomId()
  return digits.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-a$4-$5')
}

/** Gives `window.ethereum` to `provider` in a way that lets a wallet that comes later take it. */
export function setGlobal(provider: object): void {
  // This fails quietly where another wallet has frozen the property. EIP-6963 still finds us.
  Reflect.defineProperty(window, 'ethereum', {
    value: provider,
    configurable: true,
    writable: true,
    enumerable: true,
  })
  dispatchEvent(new Event('ethereum#initialized'))
}

/** EIP-6963, and `window.ethereum` if no other wallet has it. */
export function announce(provider: Provider): void {
  const detail = Object.freeze({
    info: Object.freeze({ uuid: uuid(), name: appName, icon, rdns: providerRdns }),
    provider,
  })
  const tell = (): boolean => dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
  addEventListener('eip6963:requestProvider', tell)
  if (!('ethereum' in window)) setGlobal(provider)
  tell()
}
