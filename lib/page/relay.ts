import type { Runtime } from 'webextension-polyfill'
import type { ErrorData } from '../core/errors'
import { randomId } from '../core/ids'
import { limits } from '../core/limits'
import {
  frameProbe,
  type PageCall,
  pagePort,
  type Reply,
  type SiteUpdate,
  type ToPage,
  toPageEvent,
  toRelayEvent,
  viewMethod,
} from '../protocol/page'

const retryDelay = 100
/** Ports in a row that die without a word, after which the extension counts as gone. */
const mostSilentPorts = 20

/** Carries calls from the page to the worker. A call that a dying worker dropped is sent again under the same id. */
export function relay(extension: { runtime: Runtime.Static }): void {
  const pending = new Map<string, { pageId: number; body: string }>()
  let port: Runtime.Port | undefined
  let silentPorts = 0
  let wasUsed = false

  const tell = (message: ToPage): boolean =>
    dispatchEvent(new CustomEvent(toPageEvent, { detail: JSON.stringify(message) }))
  const isPrerendering = (): boolean => (document as { prerendering?: boolean }).prerendering === true

  function receive(message: unknown): undefined {
    silentPorts = 0
    const { type, origin, view } = message as SiteUpdate
    if (type === 'site') return void (origin === location.origin && tell({ view }))
    const { id, ...reply } = message as Reply<string>
    const call = pending.get(id)
    pending.delete(id)
    if (call) tell({ id: call.pageId, ...reply })
    return undefined
  }

  function giveUp(): void {
    const error: ErrorData = { code: 4900, message: 'Shards was updated or turned off. Reload this page.' }
    for (const { pageId } of pending.values()) tell({ id: pageId, error })
    pending.clear()
    tell({ disconnected: error })
  }

  function connect(): void {
    if (port || isPrerendering()) return
    try {
      const opened = extension.runtime.connect({ name: pagePort })
      port = opened
      opened.onMessage.addListener(receive)
      opened.onDisconnect.addListener(() => {
        void extension.runtime.lastError
        if (port === opened) port = undefined
        // With nothing pending the worker may sleep. The next call wakes it.
        setTimeout(
          () =>
            !extension.runtime.id || ++silentPorts > mostSilentPorts
              ? giveUp()
              : pending.size > 0 && connect(),
          retryDelay,
        )
      })
      for (const [id, { body }] of pending) opened.postMessage({ id, body } satisfies PageCall)
    } catch {
      giveUp()
    }
  }

  function forward(pageId: number, body: string): void {
    if (body.length > limits.messageLength)
      return void tell({
        id: pageId,
        error: {
          code: -32005,
          message: `The request is longer than the limit of ${limits.messageLength} characters.`,
        },
      })
    if (!wasUsed) extension.runtime.onMessage.addListener(receive)
    wasUsed = true
    const id = randomId()
    pending.set(id, { pageId, body })
    try {
      port?.postMessage({ id, body } satisfies PageCall)
    } catch {
      port = undefined
    }
    connect()
  }

  addEventListener(toRelayEvent, (event) => {
    const { detail } = event as CustomEvent<unknown>
    if (typeof detail !== 'string') return
    event.preventDefault()
    const space = detail.indexOf(' ')
    forward(Number(detail.slice(0, space)), detail.slice(space + 1))
  })
  if (parent !== self)
    addEventListener(
      'message',
      ({ data, origin }) =>
        data === frameProbe &&
        extension.runtime.getURL('/') === `${origin}/` &&
        parent.postMessage(data, origin),
      true,
    )
  document.addEventListener('prerenderingchange', () => pending.size > 0 && connect())
  addEventListener('pageshow', ({ persisted }) => {
    if (!persisted || !wasUsed) return
    // The browser closed the port when the page went into the back-forward cache, and did not say so.
    port = undefined
    forward(0, JSON.stringify({ method: viewMethod }))
  })
}
