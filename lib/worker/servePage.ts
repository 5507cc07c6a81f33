import browser, { type Runtime } from 'webextension-polyfill'
import * as z from 'zod/mini'
import { CodedError, codes, toErrorData } from '../core/errors'
import type { PageCall, ToPage } from '../protocol/page'
import type { Asker } from '../protocol/requests'
import type { Site } from '../protocol/sites'
import { handleCall } from '../provider/handleCall'
import { answerOf } from '../wallet/requests/askUser'
import { rejectRequests } from '../wallet/requests/rejectRequests'
import { hostedSite, siteOf, viewOf } from '../wallet/sites/sites'
import type { Wallet } from '../wallet/wallet'
import { originOf, webOrigin } from './senders'

const callSchema = z.object({
  id: z.string().check(z.maxLength(40)),
  body: z.string(),
  session: z.optional(z.number()),
})

const sessionOf = ({ store }: Wallet): number | undefined => store.sessions.get('current')?.since

/** Serves one frame's provider. All that this port can do is make provider calls, as the origin that the browser reports. */
export function servePage(opening: Promise<Wallet>, port: Runtime.Port): void {
  const origin = originOf(port.sender)
  const { tab, frameId = 0 } = port.sender ?? {}
  const unanswered = new Set<string>()
  let toldView = ''

  function post(message: ToPage): void {
    try {
      port.postMessage(message)
    } catch {
      // The page has gone.
    }
  }

  /** The page learns of a change before the reply to the call that made it. */
  function tellView(wallet: Wallet, site: Site): void {
    const view = viewOf(wallet, site)
    const text = JSON.stringify(view)
    if (text !== toldView) post({ view, session: sessionOf(wallet) })
    toldView = text
  }

  async function answer({ id: callId, body, session }: PageCall): Promise<unknown> {
    if (!origin || tab?.id === undefined)
      throw new CodedError(codes.unauthorized, 'Shards does not serve a frame that has no origin of its own.')
    if ((port.sender as { documentLifecycle?: string }).documentLifecycle === 'prerender')
      throw new CodedError(
        codes.unauthorized,
        'Shards does not serve a page that the user has not opened yet.',
      )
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
    // The update has dropped the request, but not its proposal. Asking the user again could pay twice.
    if (session !== undefined && session !== sessionOf(wallet))
      throw new CodedError(
        codes.disconnected,
        "Shards was updated while this request waited. Look in the Safe's queue before you try again.",
      )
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
      answer(call).then(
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
