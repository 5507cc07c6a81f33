import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import { failure } from '../core/errors'
import { createLock } from '../core/locks'
import { sleep } from '../core/time'
import type { SignerPageView } from '../protocol/bridge'
import type { Bridge } from './bridged'

export type SignerTabHost = {
  pageUrl(): string
  tabId(): number | undefined
  remember(tabId: number): Promise<void>
  /** Puts the tab in view, unless it is. */
  show(): Promise<void>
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

/** Nothing means that the tab is gone, or holds a page that Shards has not prepared. */
export const viewOfSignerPage = (tabId: number): Promise<SignerPageView | undefined> =>
  browser.tabs
    .sendMessage<unknown, SignerPageView | undefined>(
      tabId,
      { bridge: 'signer-tab', method: 'view' },
      { frameId: 0 },
    )
    .catch(() => undefined)

/** Wallets inject themselves only into ordinary top-level pages, so Shards opens one and talks to them there. */
export function signerTab(host: SignerTabHost): Bridge {
  const lock = createLock()
  const send: Bridge['send'] = (call) => browser.tabs.sendMessage(host.tabId() ?? -1, call, { frameId: 0 })

  async function isOpen(): Promise<boolean> {
    const tabId = host.tabId()
    return tabId !== undefined && (await viewOfSignerPage(tabId))?.origin === new URL(host.pageUrl()).origin
  }

  /** The tab is reused after a reload, but never once the user has taken it elsewhere. */
  async function findOrCreate(): Promise<number> {
    const known = host.tabId()
    const tab = known === undefined ? undefined : await browser.tabs.get(known).catch(() => undefined)
    if (known !== undefined && tab?.url === new URL(host.pageUrl()).href && !tab.discarded) return known
    const window = (await browser.windows.getAll({ windowTypes: ['normal'] })).find(
      ({ incognito }) => !incognito,
    )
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
    } catch (cause) {
      await browser.tabs.remove(tabId).catch(() => {})
      throw failure(
        'page-not-loaded',
        `The signer page ${host.pageUrl()} did not load. Check your connection, or choose another page in the options.`,
        { cause },
      )
    }
  }

  return {
    name: 'signer-tab',
    isOpen,
    // Rabby holds every call from a hidden page, reads too, and Brave Wallet refuses those that need a person.
    open: () => lock('open', open).then(host.show),
    send,
    closedText:
      'The signer tab was closed or reloaded before the wallet answered. Reject the request in the wallet if it still shows one.',
  }
}
