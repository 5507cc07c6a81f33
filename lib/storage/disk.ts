// The writes to `storage.local`. It can set many items at once but not remove any with them, so a removal is first
// written as `null`, which readers take for absent, and tidied away afterwards.
import { isRecord } from '../core/json'
import { isArchived } from '../domain/archive'
import type { Archive } from './archive'
import { type Area, type Items, removedIn } from './area'

export type Disk = {
  /** What storage holds, with what it has yet to take laid over it. */
  items: Items
  write(items: Items): Promise<void>
  /** For what has already happened. If storage refuses it, it is kept, and goes before any later write. */
  keep(items: Items): Promise<void>
  flush(): Promise<void>
  hasUnsaved(): boolean
  /** True while the archive may still hold a row that has been removed. */
  isRemoved(key: string): boolean
}

/** In `storage.session`, so that what is unsaved outlives the worker. */
const unsavedKey = 'unsaved'

type Sources = { local: Area; session: Area; archive?: Archive; localItems: Items; sessionItems: Items }

export function openDisk({ local, session, archive, localItems, sessionItems }: Sources): Disk {
  const kept = sessionItems[unsavedKey]
  let unsaved: Items = isRecord(kept) ? kept : {}
  const removed = new Set(removedIn(localItems))
  const hasUnsaved = (): boolean => Object.keys(unsaved).length > 0

  async function tidy(): Promise<void> {
    const keys = [...removed]
    const archived = keys.filter((key) => isArchived(key.slice(0, key.indexOf('/'))))
    if (archived.length > 0) await archive?.remove(archived)
    await local.remove(keys)
    removed.clear()
  }

  async function set(items: Items): Promise<void> {
    await local.set(items)
    for (const [key, item] of Object.entries(items)) item === null ? removed.add(key) : removed.delete(key)
    // The write has been made, and the next one tidies again.
    if (removed.size > 0) await tidy().catch(() => {})
  }

  async function flush(): Promise<void> {
    if (!hasUnsaved()) return
    await set(unsaved)
    // Before anything newer is written, which this copy would undo at the next wake.
    await session.remove([unsavedKey])
    unsaved = {}
  }

  const write = (items: Items): Promise<void> => flush().then(() => set(items))

  return {
    items: { ...localItems, ...unsaved },
    write,
    flush,
    hasUnsaved,
    keep: (items) =>
      write(items).catch(async () => {
        unsaved = { ...unsaved, ...items }
        // If this fails too, memory still has it.
        await session.set({ [unsavedKey]: unsaved }).catch(() => {})
      }),
    isRemoved: (key) => (key in unsaved ? unsaved[key] === null : removed.has(key)),
  }
}
