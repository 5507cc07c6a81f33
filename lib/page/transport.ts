import type { ErrorData } from '../core/errors'
import { randomId } from '../core/ids'
import type { PageCall } from '../protocol/page'
import { changedEvent, type SiteView, type ToPage, viewMethod } from '../protocol/page'
import type { Link } from './link'

export type Send = (method: string, params?: unknown) => Promise<unknown>

export type Notices = { view(view: SiteView): void; disconnected(error: Error): void }

type Pending = { call: PageCall; resolve(result: unknown): void; reject(error: Error): void }

const retryDelay = 100
/** Ports in a row that die without a word, after which the extension counts as gone. */
const mostSilentPorts = 20

export const providerError = ({ message, ...rest }: ErrorData): Error =>
  Object.assign(new Error(message), rest)

const bigintsInHex = (_: string, value: unknown): unknown =>
  typeof value === 'bigint' ? (value < 0 ? `${value}` : `0x${value.toString(16)}`) : value

function bodyOf(method: string, params: unknown): string {
  try {
    return JSON.stringify({ method, params }, bigintsInHex)
  } catch {
    throw providerError({ code: -32602, message: 'The parameters cannot be written as JSON.' })
  }
}

/** Carries calls to the worker. A call that a dying worker dropped is sent again under the same id. */
export function createTransport(link: Link, notices: Notices): Send {
  const pending = new Map<string, Pending>()
  let post: ReturnType<Link> | undefined
  let session: number | undefined
  let silentPorts = 0

  function receive(message: ToPage): void {
    silentPorts = 0
    if ('view' in message) {
      session = message.session
      notices.view(message.view)
      return
    }
    const waiting = pending.get(message.id)
    pending.delete(message.id)
    if (message.error) waiting?.reject(providerError(message.error))
    else waiting?.resolve(message.result)
  }

  function closed(): void {
    post = undefined
    // With nothing pending the worker may sleep. The next call wakes it.
    if (pending.size === 0) return
    for (const { call } of pending.values()) call.session ??= session
    if (++silentPorts <= mostSilentPorts) return void setTimeout(connect, retryDelay)
    const error = providerError({
      code: 4900,
      message: 'Shards was updated or turned off. Reload this page.',
    })
    for (const { reject } of pending.values()) reject(error)
    pending.clear()
    notices.disconnected(error)
  }

  function connect(): void {
    if (post || (document as { prerendering?: boolean }).prerendering) return
    try {
      post = link(receive, closed)
      for (const { call } of pending.values()) post(call)
    } catch {
      closed()
    }
  }

  const refresh = (): unknown => send(viewMethod).catch(() => {})

  function returned({ persisted }: PageTransitionEvent): void {
    if (!persisted) return
    // The browser closed the port when the page went into the back-forward cache, and did not say so.
    closed()
    refresh()
  }

  const send: Send = (method, params) =>
    new Promise((resolve, reject) => {
      const call = { id: randomId(), body: bodyOf(method, params) }
      pending.set(call.id, { call, resolve, reject })
      // A listener is added once however often it is given, and a page that never calls gets none.
      addEventListener(changedEvent, refresh)
      addEventListener('pageshow', returned)
      document.addEventListener('prerenderingchange', connect)
      try {
        post?.(call)
      } catch {
        post = undefined
      }
      connect()
    })
  return send
}

export type RequestArguments = { method: string; params?: unknown }
