import type { SiteView } from '../protocol/page'
import { createEmitter, type Emitter } from './emitter'
import { legacyMethods } from './legacy'
import type { Link } from './link'
import { createSubscriptions } from './subscriptions'
import type { RequestArguments } from './transport'
import { createTransport, providerError } from './transport'

export type Provider = Emitter & {
  request(call: RequestArguments): Promise<unknown>
  chainId: string | null
  networkVersion: string | null
  selectedAddress: string | null
}

/** The EIP-1193 object. It says nothing to the worker until the page asks something. */
export function createProvider(link: Link): Provider {
  let known: SiteView | undefined
  let isAlive = true

  function view(next: SiteView): void {
    const previous = known
    known = next
    const isBack = !previous || !isAlive
    isAlive = true
    Object.assign(provider, {
      chainId: next.chainId,
      networkVersion: `${Number(next.chainId)}`,
      selectedAddress: next.accounts[0] ?? null,
    })
    if (isBack) provider.emit('connect', { chainId: next.chainId })
    if (previous && previous.chainId !== next.chainId) {
      subscriptions.restart()
      provider.emit('chainChanged', next.chainId)
    }
    if (previous && previous.accounts[0] !== next.accounts[0]) provider.emit('accountsChanged', next.accounts)
  }

  function disconnected(error: Error): void {
    if (!isAlive) return
    isAlive = false
    provider.emit('disconnect', error)
  }

  async function request(call: RequestArguments): Promise<unknown> {
    if (typeof call?.method !== 'string')
      throw providerError({ code: -32600, message: 'A request must be an object with a "method".' })
    const params = Array.isArray(call.params) ? call.params : []
    if (call.method === 'eth_subscribe') return subscriptions.add(params[0], params[1])
    if (call.method === 'eth_unsubscribe') return subscriptions.remove(params[0])
    return send(call.method, call.params)
  }

  const send = createTransport(link, { view, disconnected })
  const subscriptions = createSubscriptions(send, (data) =>
    provider.emit('message', { type: 'eth_subscription', data }),
  )
  const provider = Object.assign(
    createEmitter(),
    legacyMethods(request, () => known),
    {
      request,
      isShards: true,
      isConnected: () => isAlive,
      chainId: null,
      networkVersion: null,
      selectedAddress: null,
    },
  )
  return provider
}
