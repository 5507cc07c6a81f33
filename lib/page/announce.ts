import { appName, providerRdns } from '../core/constants'
import type { Provider } from './provider'
import { setGlobal } from './setGlobal'

const icon = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96"><rect width="96" height="96" rx="22" fill="#10172b"/><path d="M72 16 56 37H22z" fill="#9db4ff"/><path d="M22 42h34l18 12H40z" fill="#fff"/><path d="m24 80 16-21h34z" fill="#5b7cfa"/></svg>',
)}`

/** It only tells wallets apart. To set up `crypto` would take a quarter of this script's time, in every page. */
const uuid = (): string =>
  'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replaceAll('x', () => Math.floor(Math.random() * 16).toString(16))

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
