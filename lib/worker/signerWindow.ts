// The signer page rests as a background tab, where it hears the wallet's events. For an exchange it gets a small window.
import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import { createMutex } from '../core/locks'
import { sleep } from '../core/time'
import { viewOfSignerPage } from '../signers/signerTab'
import type { Engine } from '../wallet/engine'
import { placeBeside } from './placeBeside'

const inTurn = createMutex()

/** A wallet that does not care for visibility still works on a locked screen, so after this the call goes anyway. */
const patience = 2 * second

const signerTabOf = async ({ store }: Engine): Promise<browser.Tabs.Tab | undefined> => {
  const tabId = store.handles.get('signer-tab')?.handle
  return tabId === undefined ? undefined : browser.tabs.get(tabId).catch(() => undefined)
}

const isAlone = async ({ windowId }: browser.Tabs.Tab): Promise<boolean> =>
  (await browser.tabs.query({ windowId })).length === 1

async function raise(engine: Engine, tab: browser.Tabs.Tab, tabId: number): Promise<void> {
  const { handles } = engine.store
  const review = await browser.windows.getLastFocused()
  const hasWindow = await isAlone(tab)
  if (!handles.get('focused-before-signer') && review.id !== undefined)
    await handles.put({ id: 'focused-before-signer', handle: review.id })
  if (hasWindow)
    return void (await browser.windows.update(tab.windowId ?? -1, { state: 'normal', focused: true }))
  // Brave Wallet's panel hangs from the toolbar, and Firefox moves no tab out of a popup.
  const type = import.meta.env.FIREFOX || 'brave' in navigator ? 'normal' : 'popup'
  const window = { tabId, type, focused: true } as const
  const bounds = placeBeside(review, (await viewOfSignerPage(tabId))?.screen)
  // The browser refuses a place that is mostly off the screen.
  await browser.windows.create({ ...window, ...bounds }).catch(() => browser.windows.create(window))
}

/** It leaves a page that is in view alone: Rabby takes a change of focus for a "no". */
export function showSignerPage(engine: Engine, { evenIfVisible = false } = {}): Promise<void> {
  return inTurn(async () => {
    const tab = await signerTabOf(engine)
    const tabId = tab?.id
    if (!tab || tabId === undefined || !needsSignerPage(engine)) return
    const isVisible = async (): Promise<boolean> => (await viewOfSignerPage(tabId))?.isVisible !== false
    if (tab.active && !evenIfVisible && (await isVisible())) return
    await raise(engine, tab, tabId)
    for (const start = Date.now(); Date.now() - start < patience && !(await isVisible()); ) await sleep(25)
  })
}

const needsSignerPage = ({ store }: Engine): boolean => store.exchanges.all().some(({ via }) => via === 'tab')

/** Once no exchange needs the page, it goes back among the tabs, and the focus to where it was. */
export function putSignerPageBack(engine: Engine): Promise<void> {
  const { handles } = engine.store
  return inTurn(async () => {
    const focused = handles.get('focused-before-signer')?.handle
    if (focused === undefined || needsSignerPage(engine)) return
    await handles.remove('focused-before-signer')
    const tab = await signerTabOf(engine)
    const windows = await browser.windows.getAll()
    const homes = windows.filter(
      ({ id, type, incognito }) => type === 'normal' && !incognito && id !== tab?.windowId,
    )
    const home = homes.find(({ id }) => id === focused) ?? homes[0]
    if (tab?.id !== undefined && home && (await isAlone(tab)))
      await browser.tabs.move(tab.id, { windowId: home.id, index: -1 })
    if (windows.some(({ id }) => id === focused)) await browser.windows.update(focused, { focused: true })
  })
}

/** Shards may not read another extension's address, so a wallet's window is a popup that shows none. */
async function findWalletWindow(): Promise<number | undefined> {
  const popups = await browser.windows.getAll({ populate: true, windowTypes: ['popup'] })
  const ours = await browser.runtime.getContexts({ contextTypes: ['TAB'] })
  return popups.findLast(
    ({ id, type, tabs = [] }) =>
      type === 'popup' && tabs.every(({ url }) => !url) && !ours.some(({ windowId }) => windowId === id),
  )?.id
}

/** For a wait that has gone on: the wallet's own window if it has one open, and the signer page with it. */
export async function bringWalletForward(engine: Engine): Promise<{ hasWindow: boolean }> {
  const id = await findWalletWindow()
  await showSignerPage(engine, { evenIfVisible: id === undefined })
  if (id !== undefined) await browser.windows.update(id, { state: 'normal', focused: true })
  return { hasWindow: id !== undefined }
}
