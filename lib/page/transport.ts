import type { ErrorData } from '../core/errors'
import { type SiteView, type ToPage, toPageEvent, toRelayEvent } from '../protocol/page'

export type Send = (method: string, params?: unknown) => Promise<unknown>
export type Notices = { view(view: SiteView): void; disconnected(error: Error): void }

export const providerError = ({ message, ...rest }: ErrorData): Error =>
  Object.assign(new Error(message), rest)

const bigintsInHex = (_: string, value: unknown): unknown =>
  typeof value === 'bigint' ? (value < 0 ? `${value}` : `0x${value.toString(16)}`) : value

/** The page's end of the line to the relay. */
export function createTransport(notices: Notices): Send {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>()
  let lastId = 0

  addEventListener(toPageEvent, (event) => {
    const message: ToPage = JSON.parse((event as CustomEvent<string>).detail)
    if ('view' in message) return notices.view(message.view)
    if ('disconnected' in message) return notices.disconnected(providerError(message.disconnected))
    const call = waiting.get(message.id)
    waiting.delete(message.id)
    if (message.error) call?.reject(providerError(message.error))
    else call?.resolve(message.result)
  })

  return (method, params) =>
    new Promise((resolve, reject) => {
      let body: string
      try {
        body = JSON.stringify({ method, params }, bigintsInHex)
      } catch {
        return reject(providerError({ code: -32602, message: 'The parameters cannot be written as JSON.' }))
      }
      waiting.set(++lastId, { resolve, reject })
      // The relay cancels the event to say that it took the call. One that an update has removed cannot.
      if (dispatchEvent(new CustomEvent(toRelayEvent, { detail: `${lastId} ${body}`, cancelable: true }))) {
        const error = providerError({
          code: 4900,
          message: 'Shards was updated or turned off. Reload this page.',
        })
        for (const call of waiting.values()) call.reject(error)
        waiting.clear()
        notices.disconnected(error)
      }
    })
}
