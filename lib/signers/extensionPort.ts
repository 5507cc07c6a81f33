import browser, { type Runtime } from 'webextension-polyfill'
import { second } from '../core/constants'
import { isKind } from '../core/errors'
import { randomId } from '../core/ids'
import { isRecord } from '../core/json'
import { type Provider, type ProviderCall, walletError } from './provider'
import { interrupted, lostContact } from './signer'

type Line = { port: Runtime.Port; started: Promise<unknown> }

const stream = 'metamask-provider'
const greeting = { method: 'eth_chainId' }
const greetingInterval = 300
const startTimeout = 20 * second

function toEvent(method: unknown, params: unknown): unknown {
  if (method === 'metamask_accountsChanged') return { name: 'accountsChanged', value: params }
  return method === 'metamask_chainChanged' && isRecord(params)
    ? { name: 'chainChanged', value: params.chainId }
    : undefined
}

/** MetaMask accepts a port from another extension, and speaks JSON-RPC on one of its named streams. */
export function extensionPortProvider(extensionId: string, emit: (event: unknown) => void): Provider {
  const waiting = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>()
  let line: Line | undefined

  function receive(frame: unknown): void {
    if (!isRecord(frame) || frame.name !== stream || !isRecord(frame.data)) return
    const { id, result, error, method, params } = frame.data
    const call = waiting.get(id)
    waiting.delete(id)
    if (!call) emit(toEvent(method, params))
    else if (error) call.reject(walletError(error))
    else call.resolve(result)
  }

  function drop(): void {
    // Reading the error tells Chromium that it was seen.
    void browser.runtime.lastError
    line?.port.disconnect()
    line = undefined
    for (const call of waiting.values())
      call.reject(lostContact('MetaMask did not answer. Check that it is installed and turned on.'))
    waiting.clear()
  }

  function post(port: Runtime.Port, id: string, { method, params }: ProviderCall): void {
    try {
      port.postMessage({ name: stream, data: { jsonrpc: '2.0', id, method, params } })
    } catch {
      drop()
    }
  }

  const replyTo = (id: string): Promise<unknown> =>
    new Promise((resolve, reject) => waiting.set(id, { resolve, reject }))

  /** MetaMask drops what comes before it has started. Only a question that shows the user nothing is safe to repeat. */
  function open(): Line {
    const port = browser.runtime.connect(extensionId)
    port.onMessage.addListener(receive)
    port.onDisconnect.addListener(drop)
    const id = randomId()
    const repeating = setInterval(() => post(port, id, greeting), greetingInterval)
    const givingUp = setTimeout(drop, startTimeout)
    // Even a refusal shows that it has started.
    const started = replyTo(id)
      .catch((error) => (isKind(error, 'lost-contact') ? Promise.reject(error) : undefined))
      .finally(() => {
        clearInterval(repeating)
        clearTimeout(givingUp)
      })
    post(port, id, greeting)
    return { port, started }
  }

  return {
    async request(call) {
      if (call.resume) throw interrupted()
      line ??= open()
      const { port, started } = line
      await started
      const id = randomId()
      const reply = replyTo(id)
      post(port, id, call)
      return reply
    },
  }
}
