import { providerRdns } from '../core/constants'
import { setGlobal } from './setGlobal'

/** Takes `window.ethereum` from any other wallet. It runs only where the user has asked for that. */
export function claimGlobal({ asMetaMask }: { asMetaMask: boolean }): void {
  addEventListener(
    'eip6963:announceProvider',
    (event) => {
      const { info, provider } = (event as CustomEvent).detail
      if (info.rdns !== providerRdns) return
      if (asMetaMask)
        Object.assign(provider, { isMetaMask: true, _metamask: { isUnlocked: async () => true } })
      setGlobal(provider)
      // An assignment by a wallet that loads later is ignored, and does not throw in that wallet's script.
      Reflect.defineProperty(window, 'ethereum', { get: () => provider, set: () => {}, configurable: true })
    },
    { signal: AbortSignal.timeout(1000) },
  )
  dispatchEvent(new Event('eip6963:requestProvider'))
}
