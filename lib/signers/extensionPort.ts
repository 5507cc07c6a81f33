import browser, { type Runtime } from 'webextension-polyfill'
import { fromErrorData, toErrorData } from '../core/errors'
import { randomId } from '../core/ids'
import { isRecord } from '../core/json'
import { interrupted, lostContact, type Signer } from './signer'

const stream = 'metamask-provider'

function toEvent(method: unknown, params: unknown): unknown {
  if (method === 'metamask_accountsChanged') return { name: 'accountsChanged', value: params }
  return method === 'metamask_chainChanged'
    ? { name: 'chainChanged', value: Object(params).chainId }
    : undefined
}

/** MetaMask accepts a port from another extension, and speaks JSON-RPC on one of its named streams. */
export function extensionPortSigner(extensionId: string, emit: (event: unknown) => void): Signer {
  const waiting = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>()
  let port: Runtime.Port | undefined

  function receive(frame: unknown): void {
    if (!isRecord(frame) || frame.name !== stream || !isRecord(frame.data)) return
    const { id, result, error, method, params } = frame.data
    const call = waiting.get(id)
    waiting.delete(id)
    if (!call) emit(toEvent(method, params))
    else if (error) call.reject(fromErrorData(toErrorData(error)))
    else call.resolve(result)
  }

  function drop(): void {
    // Reading the error tells Chromium that it was seen.
    void browser.runtime.lastError
    port = undefined
    for (const call of waiting.values())
      call.reject(lostContact('MetaMask did not answer. Check that it is installed and turned on.'))
    waiting.clear()
  }

  function connect(): Runtime.Port {
    const opened = browser.runtime.connect(extensionId)
    opened.onMessage.addListener(receive)
    opened.onDisconnect.addListener(drop)
    return opened
  }

  return {
    request: ({ method, params, resume }) =>
      new Promise((resolve, reject) => {
        if (resume) return reject(interrupted())
        const id = randomId()
        waiting.set(id, { resolve, reject })
        try {
          port ??= connect()
          port.postMessage({ name: stream, data: { jsonrpc: '2.0', id, method, params } })
        } catch {
          drop()
        }
      }),
  }
}
