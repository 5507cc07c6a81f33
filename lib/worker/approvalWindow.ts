import browser from 'webextension-polyfill'
import { createMutex } from '../core/locks'
import { needsWindow } from '../domain/requests'
import type { Engine } from '../wallet/engine'
import { rejectOpenRequests } from '../wallet/requests/rejectRequests'

const inTurn = createMutex()

const size = { width: 460, height: 780 }

/** Under the toolbar's end, where wallets appear, and so clear of the dapp. */
async function place(): Promise<{ left?: number; top?: number }> {
  const { left = 0, top, width = 0 } = await browser.windows.getLastFocused()
  return { left: left + Math.max(0, width - size.width), top }
}

/** All sites share one window. It takes the focus when it opens, and not for each further request. */
export function openApproval(engine: Engine, { focus }: { focus: boolean }): Promise<void> {
  const { handles } = engine.store
  return inTurn(async () => {
    const known = handles.get('approval')?.handle
    const isThere =
      known !== undefined &&
      (await (focus ? browser.windows.update(known, { focused: true }) : browser.windows.get(known)).then(
        Boolean,
        () => false,
      ))
    if (isThere || !engine.store.requests.all().some(needsWindow)) return
    const window = { url: browser.runtime.getURL('/approval.html'), type: 'popup', ...size } as const
    // The browser refuses a place that is mostly off the screen.
    const { id } = await place()
      .then((position) => browser.windows.create({ ...window, ...position }))
      .catch(() => browser.windows.create(window))
    if (id !== undefined) await handles.put({ id: 'approval', handle: id })
  })
}

/** The window asks to be closed rather than closing itself, so that a request that has just come is not rejected unseen. */
export function closeApproval(engine: Engine): Promise<void> {
  const { handles, requests } = engine.store
  return inTurn(async () => {
    const known = handles.get('approval')?.handle
    if (known === undefined || requests.all().some(needsWindow)) return
    await handles.remove('approval')
    await browser.windows.remove(known).catch(() => {})
  })
}

export function handleWindowClosed(engine: Engine, windowId: number): Promise<void> {
  const { handles } = engine.store
  return inTurn(async () => {
    if (handles.get('approval')?.handle !== windowId) return
    await rejectOpenRequests(engine, {})
    await handles.remove('approval')
  })
}
