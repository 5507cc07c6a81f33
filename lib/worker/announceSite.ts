import browser from 'webextension-polyfill'
import { changedEvent } from '../protocol/page'
import { carryOn } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'

/** Runs in the frame. Returns false if the frame has gone to another site. */
const nudge = (origin: string, name: string): boolean =>
  window.origin === origin && dispatchEvent(new Event(name))

/** Has a site's open frames ask for their account and chain again. Their ports may have closed with the last worker. */
export function announceSite(engine: Engine, origin: string): void {
  const { store } = engine
  // A frame of the app host has the host's Safe, whatever its site has elsewhere.
  for (const { id, tabId, frameId, origin: site } of store.listeners.all())
    if (site === origin && !store.appFrames.get(tabId))
      browser.scripting
        .executeScript({
          target: { tabId, frameIds: [frameId] },
          func: nudge,
          args: [origin, changedEvent],
          injectImmediately: true,
        })
        // A page in the back-forward cache asks by itself when it returns, and so becomes a listener again.
        .then(
          ([answer]) => answer?.result === true,
          // The browser refuses a frame that has gone, with an error that has no kind.
          () => false,
        )
        .then((isThere) =>
          isThere
            ? undefined
            : store.listeners.change(id, (row) => (row?.origin === origin ? undefined : row)),
        )
        .catch(carryOn(engine, 'telling a site of a change'))
}
