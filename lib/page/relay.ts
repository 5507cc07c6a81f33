// Firefox gives a page no port, so there a content script holds it. Only text can cross between the two worlds.
import type { ToPage } from '../protocol/page'
import { echoProbes } from './echoProbes'
import { type Chrome, type Link, portLink } from './link'

const toRelayEvent = 'shards:request'
const toPageEvent = 'shards:reply'

/** `null` opens a port in one direction, and says that it has closed in the other. */
const tell = (name: string, message: unknown): boolean =>
  dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(message), cancelable: true }))

/** The content script's end. */
export function relay(chrome: Chrome): void {
  let send: ReturnType<Link> | undefined
  addEventListener(toRelayEvent, (event) => {
    const call = JSON.parse((event as CustomEvent<string>).detail)
    if (call) send?.(call)
    else
      send = portLink(chrome)(
        (message) => tell(toPageEvent, message),
        () => tell(toPageEvent, null),
      )
    event.preventDefault()
  })
  echoProbes(() => chrome.runtime.getURL('/').slice(0, -1))
}

/** The page's end. */
export function relayedLink(): Link {
  let hear: (message: ToPage | null) => void
  addEventListener(toPageEvent, (event) => hear?.(JSON.parse((event as CustomEvent<string>).detail)))
  function send(call: unknown): void {
    // The relay cancels the event to say that it took the call. One that an update has removed cannot.
    if (tell(toRelayEvent, call)) throw new Error('The relay has gone.')
  }
  return (receive, closed) => {
    hear = (message) => (message ? receive(message) : closed())
    send(null)
    return send
  }
}
