import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import type { Place } from '../domain/archive'

export type Entry = Place & { key: string; table: string; item: unknown }

export type Selection = { group?: string; limit?: number }

/** Finished rows, which no wake of the worker has to read. */
export type Archive = {
  get(key: string): Promise<Entry | undefined>
  /** The highest `order` first. */
  list(table: string, selection: Selection): Promise<Entry[]>
  put(entries: readonly Entry[]): Promise<void>
  remove(keys: readonly string[]): Promise<void>
}

interface Schema extends DBSchema {
  rows: { key: string; value: Entry; indexes: { place: [table: string, group: string, order: number] } }
}

export function indexedDbArchive(name = 'shards-archive'): Archive {
  let opening: Promise<IDBPDatabase<Schema>> | undefined
  const forget = (): void => {
    opening = undefined
  }

  function database(): Promise<IDBPDatabase<Schema>> {
    opening ??= openDB<Schema>(name, 1, {
      upgrade: (created) =>
        void created
          .createObjectStore('rows', { keyPath: 'key' })
          .createIndex('place', ['table', 'group', 'order']),
      terminated: forget,
    })
    opening.catch(forget)
    return opening
  }

  // Strict, since the open copy is removed as soon as this one is written.
  const writing = async () => (await database()).transaction('rows', 'readwrite', { durability: 'strict' })

  return {
    get: async (key) => (await database()).get('rows', key),

    async list(table, { group, limit = Number.POSITIVE_INFINITY }) {
      const prefix = group === undefined ? [table] : [table, group]
      // A list sorts after every text and number.
      const range = IDBKeyRange.bound(prefix, [...prefix, []])
      const entries: Entry[] = []
      for await (const { value } of (await database())
        .transaction('rows')
        .store.index('place')
        .iterate(range, 'prev'))
        if (entries.push(value) >= limit) break
      return entries
    },

    async put(entries) {
      const { store, done } = await writing()
      await Promise.all([...entries.map((entry) => store.put(entry)), done])
    },

    async remove(keys) {
      const { store, done } = await writing()
      await Promise.all([...keys.map((key) => store.delete(key)), done])
    },
  }
}
