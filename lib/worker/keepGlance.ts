import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import type { Snapshot, TableName } from '../domain/tables'
import { glanceKey, glanceTables } from '../protocol/glance'
import { encodeSnapshot } from '../protocol/screen'
import type { Engine } from '../wallet/engine'

/** Writes the glance once for a run of changes. The worker lives on for half a minute after each. */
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

  function writeSoon(): void {
    if (!isDue) clock.after(second, write)
    isDue = true
  }

  store.subscribe(({ table }) => glanceTables.includes(table) && writeSoon())
  writeSoon()
}
