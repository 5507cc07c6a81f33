import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import { invalid } from '../core/errors'
import { createLock } from '../core/locks'
import { sleep } from '../core/time'
import type { Bridge } from './bridged'

export type SignerTabHost = {
  pageUrl(): string
  tabId(): number | undefined
  remember(tabId: number): Promise<void>
}

const loadTimeout = 20 * second

/** How long a tab that says it has loaded may still refuse a script, before it counts as an error page. */
const settlingTime = 3 * second

/** Firefox can call a new tab complete before its page is there, so the page itself is asked. */
async function loaded(tabId: number): Promise<void> {
  const isThere = (): boolean => location.protocol.startsWith('http') && document.readyState === 'complete'
  let lastLoading = Date.now()
  for (const start = Date.now(); Date.now() - start < loadTimeout; await sleep(50)) {
    const { status, url } = await browser.tabs.get(tabId)
    if (status !== 'complete' || url === 'about:blank') lastLoading = Date.now()
    else {
      const [answer] = await browser.scripting
        .executeScript({ target: { tabId }, func: isThere })
        .catch(() => [])
      if (answer?.result === true) return
      if (Date.now() - lastLoading > settlingTime) break
    }
  }
  throw new Error('The page did not load.')
}

/** Wallets inject themselves only into ordinary top-level pages, so Shards opens one and talks to them there. */
export function signerTab(host: SignerTabHost): Bridge {
  const lock = createLock()
  const send: Bridge['send'] = (call) => browser.tabs.sendMessage(host.tabId() ?? -1, call, { frameId: 0 })

  const isOpen = (): Promise<boolean> =>
    Promise.resolve()
      .then(() => send({ bridge: 'signer-tab', method: 'origin' }))
      .then(
        (reply) => Object(reply).result === new URL(host.pageUrl()).origin,
        () => false,
      )

  /** The tab is reused after a reload, but never once the user has taken it elsewhere. */
  async function findOrCreate(): Promise<number> {
    const known = host.tabId()
    const tab = known === undefined ? undefined : await browser.tabs.get(known).catch(() => undefined)
    if (known !== undefined && tab?.url === new URL(host.pageUrl()).href && !tab.discarded) return known
    const [window] = await browser.windows.getAll({ windowTypes: ['normal'] })
    const { id = -1 } = await browser.tabs.create({
      url: host.pageUrl(),
      windowId: window?.id,
      active: false,
    })
    await host.remember(id)
    return id
  }

  async function open(): Promise<void> {
    if (await isOpen()) return
    const tabId = await findOrCreate()
    try {
      await loaded(tabId)
      await browser.scripting.executeScript({
        target: { tabId },
        files: ['/signer-wallets.js'],
        world: 'MAIN',
      })
      await browser.scripting.executeScript({ target: { tabId }, files: ['/signer-relay.js'] })
      if (!(await isOpen())) throw new Error('The page led elsewhere.')
    } catch {
      await browser.tabs.remove(tabId).catch(() => {})
      throw invalid(
        `The signer page ${host.pageUrl()} did not load. Check your connection, or choose another page in the options.`,
      )
    }
  }

  return {
    name: 'signer-tab',
    isOpen,
    open: () => lock('open', open),
    send,
    closedText: 'The signer tab was closed before the wallet answered.',
  }
}
