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
