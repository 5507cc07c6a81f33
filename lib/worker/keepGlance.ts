import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import type { Snapshot, TableName } from '../domain/tables'
import { glanceKey, glanceTables } from '../protocol/glance'
import { encodeSnapshot } from '../protocol/screen'
import type { Engine } from '../wallet/engine'

/** Writes the glance once for a run of changes. */
export function keepGlance({ store, clock }: Engine): void {
  let isDue = false

  function write(): void {
    isDue = false
    const tables = Object.entries(store.snapshot()).map(([table, rows]) => [
      table,
      glanceTables.includes(table as TableName) ? rows : {},
    ])
    // Without it the popup only waits for the worker, but an old one must not stay.
    browser.storage.session
      .set({ [glanceKey]: encodeSnapshot(Object.fromEntries(tables) as Snapshot) })
      .catch(() => browser.storage.session.remove(glanceKey))
  }

  function writeAfter(delay: number): void {
    if (!isDue) clock.after(delay, write)
    isDue = true
  }

  store.subscribe(({ table }) => glanceTables.includes(table) && writeAfter(50))
  // Late, since a window may be waiting for this wake.
  clock.after(second, () => writeAfter(0))
}
