import browser from 'webextension-polyfill'
import { createMutex } from '../core/locks'
import { needsWindow } from '../domain/requests'
import type { Engine } from '../wallet/engine'
import { rejectOpenRequests } from '../wallet/requests/rejectRequests'
import { createApprovalWindow, placeOfApproval } from './createApprovalWindow'
import { workerScope } from './events'

const inTurn = createMutex()

/** The open window's id. It takes over one that was opened while the worker's code was loading. */
async function windowOf({ store: { handles } }: Engine): Promise<number | undefined> {
  const handle = await workerScope.earlyWindow
  workerScope.earlyWindow = undefined
  if (handle !== undefined) await handles.put({ id: 'approval', handle })
  return handles.get('approval')?.handle
}

/** All sites share one window. It takes the focus when it opens, and not for each further request. */
export function openApproval(engine: Engine, { focus }: { focus: boolean }): Promise<void> {
  const { handles } = engine.store
  return inTurn(async () => {
    const isJustOpened = (await workerScope.earlyWindow) !== undefined
    const known = await windowOf(engine)
    if (isJustOpened) return
    const isThere =
      known !== undefined &&
      (await (focus ? browser.windows.update(known, { focused: true }) : browser.windows.get(known)).then(
        Boolean,
        () => false,
      ))
    if (isThere || !engine.store.requests.all().some(needsWindow)) return
    const id = await createApprovalWindow(browser, await placeOfApproval(browser))
    if (id !== undefined) await handles.put({ id: 'approval', handle: id })
  })
}

/** The window asks to be closed rather than closing itself, so that a request that has just come is not rejected unseen. */
export function closeApproval(engine: Engine): Promise<void> {
  const { handles, requests } = engine.store
  return inTurn(async () => {
    const known = await windowOf(engine)
    if (known === undefined || requests.all().some(needsWindow)) return
    await handles.remove('approval')
    await browser.windows.remove(known).catch(() => {})
  })
}

export function handleWindowClosed(engine: Engine, windowId: number): Promise<void> {
  const { handles } = engine.store
  return inTurn(async () => {
    if ((await windowOf(engine)) !== windowId) return
    await rejectOpenRequests(engine, {})
    await handles.remove('approval')
  })
}
