import browser, { type Runtime } from 'webextension-polyfill'
import * as z from 'zod/mini'
import { codes, failure, isKind, toErrorData } from '../core/errors'
import { asRecord } from '../core/json'
import type { Asker } from '../domain/requests'
import type { Site } from '../domain/sites'
import type { ToPage } from '../protocol/page'
import { handleCall } from '../provider/handleCall'
import { carryOn, logError } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { rejectIfAbandoned } from '../wallet/requests/rejectIfAbandoned'
import { hostedSite, siteOf, viewOf } from '../wallet/sites/sites'
import { reportFrameCall } from './frameCalls'
import { showBannerIn } from './recordingBanner'
import { originOf, webOrigin } from './senders'

const callSchema = z.object({
  id: z.string().check(z.maxLength(40)),
  body: z.string(),
  session: z.optional(z.number()),
})

const sessionOf = ({ store }: Engine): number | undefined => store.sessions.get('current')?.since

/** Serves one frame's provider. All that this port can do is make provider calls, as the origin that the browser reports. */
export function servePage(opening: Promise<Engine>, port: Runtime.Port, backlog: unknown[] = []): void {
  const origin = originOf(port.sender)
  const { tab, frameId = 0 } = port.sender ?? {}
  const gone = new AbortController()
  let toldView = ''

  function post(message: ToPage): void {
    try {
      port.postMessage(message)
    } catch {
      // The page has gone.
    }
  }

  /** The page learns of a change before the reply to the call that made it. */
  function tellView(engine: Engine, site: Site): void {
    const view = viewOf(engine, site)
    const text = JSON.stringify(view)
    if (text !== toldView) post({ view, session: sessionOf(engine) })
    toldView = text
  }

  async function answer(message: unknown): Promise<unknown> {
    const call = callSchema.safeParse(message)
    if (!call.success)
      throw failure('invalid-input', 'This message is not a provider call.', { code: codes.invalidRequest })
    const { id: callId, body, session } = call.data
    if (!origin || tab?.id === undefined)
      throw failure('unauthorized', 'Shards does not serve a frame that has no origin of its own.')
    if ((port.sender as { documentLifecycle?: string }).documentLifecycle === 'prerender')
      throw failure('unauthorized', 'Shards does not serve a page that the user has not opened yet.')
    const engine = await opening
    const id = `${origin} ${callId}`
    const top = webOrigin(tab.url)
    const hosted = (): Site | undefined => (top ? undefined : hostedSite(engine, origin, tab.id ?? -1))
    const site = (): Site => hosted() ?? siteOf(engine, origin)
    const asker: Asker = { via: 'dapp', origin, within: top === origin ? undefined : top }
    if (!toldView) {
      const frame = { id: `${tab.id}:${frameId}`, tabId: tab.id, frameId, origin }
      engine.store.listeners.put(frame).catch(carryOn(engine, 'noting a site that listens'))
      showBannerIn(engine, frame)
    }
    tellView(engine, site())
    // The update has dropped the request, but not its proposal. Asking the user again could pay twice.
    if (session !== undefined && session !== sessionOf(engine))
      throw failure(
        'lost-contact',
        "Shards was updated while this request waited. Look in the Safe's queue before you try again.",
      )
    const stopGuarding = rejectIfAbandoned(engine, id, gone.signal)
    try {
      const answering = handleCall({ engine, id, asker, site, isHosted: hosted() !== undefined }, body)
      if (!top && engine.store.appFrames.get(tab.id))
        reportFrameCall({ tabId: tab.id, id, origin, body }, answering)
      return await answering
    } catch (error) {
      // The site hears of its own mistakes and of its node's refusals. Only Shards' faults are for the log.
      if (isKind(error, 'unexpected', 'storage', 'bad-reply')) void logError(engine, 'serving a site', error)
      throw error
    } finally {
      stopGuarding()
      tellView(engine, site())
    }
  }

  function receive(message: unknown): void {
    const { id } = asRecord(message)
    if (typeof id !== 'string' && typeof id !== 'number') return
    answer(message).then(
      (result) => post({ id, result } as ToPage),
      (error) => post({ id, error: toErrorData(error) } as ToPage),
    )
  }

  backlog.forEach(receive)
  port.onMessage.addListener(receive)

  port.onDisconnect.addListener(() => {
    void browser.runtime.lastError
    gone.abort()
  })
}
