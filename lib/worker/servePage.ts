import browser, { type Runtime } from 'webextension-polyfill'
import * as z from 'zod/mini'
import { CodedError, codes, toErrorData } from '../core/errors'
import type { Reply, SiteUpdate } from '../protocol/page'
import type { Asker } from '../protocol/requests'
import type { Site } from '../protocol/sites'
import { handleCall } from '../provider/handleCall'
import { answerOf } from '../wallet/requests/askUser'
import { rejectRequests } from '../wallet/requests/rejectRequests'
import { hostedSite, siteOf, viewOf } from '../wallet/sites/sites'
import type { Wallet } from '../wallet/wallet'
import { originOf, webOrigin } from './senders'

const callSchema = z.object({ id: z.string().check(z.maxLength(40)), body: z.string() })

const updateOf = (wallet: Wallet, site: Site): SiteUpdate => ({
  type: 'site',
  origin: site.id,
  view: viewOf(wallet, site),
})

/** Serves one frame's provider. All that this port can do is make provider calls, as the origin that the browser reports. */
export function servePage(opening: Promise<Wallet>, port: Runtime.Port): void {
  const origin = originOf(port.sender)
  const { tab, frameId = 0 } = port.sender ?? {}
  const unanswered = new Set<string>()
  let toldView = ''

  function post(message: Reply<string> | SiteUpdate): void {
    try {
      port.postMessage(message)
    } catch {
      // The page has gone.
    }
  }

  /** The page learns of a change before the reply to the call that made it. */
  function tellView(wallet: Wallet, site: Site): void {
    const update = updateOf(wallet, site)
    const text = JSON.stringify(update.view)
    if (text !== toldView) post(update)
    toldView = text
  }

  async function answer(callId: string, body: string): Promise<unknown> {
    if (!origin || tab?.id === undefined)
      throw new CodedError(codes.unauthorized, 'Shards does not serve a frame that has no origin of its own.')
    const wallet = await opening
    const id = `${origin} ${callId}`
    const top = webOrigin(tab.url)
    const hosted = (): Site | undefined => (top ? undefined : hostedSite(wallet, origin, tab.id ?? -1))
    const site = (): Site => hosted() ?? siteOf(wallet, origin)
    const asker: Asker = { via: 'dapp', origin, within: top === origin ? undefined : top }
    if (!toldView)
      wallet.store.listeners
        .put({ id: `${tab.id}:${frameId}`, tabId: tab.id, frameId, origin })
        .catch(() => {})
    tellView(wallet, site())
    unanswered.add(id)
    try {
      // A call sent again gets its first request's answer, even if the site has been disconnected since.
      const known = wallet.store.requests.get(id)?.ask
      if (known?.kind === 'transaction' && known.reply === 'outcome' && !known.signs)
        return await answerOf(wallet, id)
      return await handleCall({ wallet, id, asker, site, isHosted: hosted() !== undefined }, body)
    } finally {
      unanswered.delete(id)
      tellView(wallet, site())
    }
  }

  port.onMessage.addListener((message) => {
    const call = callSchema.safeParse(message).data
    if (call)
      answer(call.id, call.body).then(
        (result) => post({ id: call.id, result }),
        (error) => post({ id: call.id, error: toErrorData(error) }),
      )
  })

  // Nobody is left to hear the answer, so the user need not be asked.
  port.onDisconnect.addListener(async () => {
    void browser.runtime.lastError
    const wallet = await opening
    await rejectRequests(wallet, {
      ids: [...unanswered].filter((id) => wallet.store.requests.get(id)?.state.step === 'review'),
    })
  })
}

/** Tells a site's open frames of its new account or chain, whether or not they have a port. */
export function announceSite(wallet: Wallet, origin: string): void {
  const { listeners } = wallet.store
  for (const { id, tabId, frameId } of listeners.all().filter((listener) => listener.origin === origin))
    browser.tabs
      .sendMessage(tabId, updateOf(wallet, hostedSite(wallet, origin, tabId) ?? siteOf(wallet, origin)), {
        frameId,
      })
      .catch(() => browser.tabs.get(tabId).catch(() => listeners.remove(id)))
}
