import type * as z from 'zod/mini'
import { failure, messageOf } from '../core/errors'
import { randomId } from '../core/ids'
import { toJson } from '../core/json'
import { createLock } from '../core/locks'
import { parse } from '../core/schemas'
import { count } from '../core/text'
import {
  type Change,
  durableTables,
  memoryTables,
  type Row,
  type Snapshot,
  sessionTables,
  type TableName,
} from '../domain/tables'
import type { Area } from './area'
import { migrate } from './migrate'

export type Table<T> = {
  get(id: string | number): T | undefined
  all(): T[]
  put(row: T): Promise<void>
  remove(id: string | number): Promise<void>
  /** Reads and writes as one step. Returning nothing removes the row; returning it unchanged writes nothing. */
  change(id: string | number, next: (row: T | undefined) => T | undefined): Promise<T | undefined>
  /** Merges into a row, if it is still there. */
  patch(
    id: string | number,
    fields: Partial<T> | ((row: T) => Partial<T> | undefined),
  ): Promise<T | undefined>
}

export type Store = { [Name in TableName]: Table<Row<Name>> } & {
  snapshot(): Snapshot
  /** The stored items that fit no schema, by their keys. */
  unreadable(): Record<string, unknown>
  subscribe(listener: (change: Change) => void): () => void
}

type AnyRow = { id: string | number }

const nowhere: Area = { get: async () => ({}), set: async () => {}, remove: async () => {} }

const setAside = 'unreadable/'

/** Every row is one stored item, and memory changes only after storage has. */
export async function openStore(local: Area, session: Area): Promise<Store> {
  const [localItems, sessionItems] = await Promise.all([migrate(local), session.get(null)])
  const listeners = new Set<(change: Change) => void>()
  const lock = createLock()
  const snapshot: Record<string, Record<string, AnyRow>> = {}
  const unreadable = Object.entries({ ...localItems, ...sessionItems }).filter(([key]) =>
    key.startsWith(setAside),
  )

  async function load(
    name: string,
    schema: z.ZodMiniType<AnyRow>,
    area: Area,
    items: Record<string, unknown>,
  ): Promise<Record<string, AnyRow>> {
    const rows: Record<string, AnyRow> = Object.create(null)
    for (const [key, item] of Object.entries(items).filter(([key]) => key.startsWith(`${name}/`))) {
      const parsed = schema.safeParse(item)
      if (parsed.success) rows[parsed.data.id] = parsed.data
      else {
        const aside = `${setAside}${key}/${randomId()}`
        unreadable.push([aside, item])
        // If storage is too full for the copy, the record stays where it is.
        await area.set({ [aside]: item }).then(
          () => area.remove(key),
          () => {},
        )
      }
    }
    return rows
  }

  function table(
    name: string,
    schema: z.ZodMiniType<AnyRow>,
    area: Area,
    rows: Record<string, AnyRow>,
  ): Table<AnyRow> {
    const change: Table<AnyRow>['change'] = (id, next) =>
      lock(name, async () => {
        const previous = rows[id]
        const wanted = next(previous)
        if (wanted === previous) return previous
        const row = wanted && parse(schema, wanted, name)
        const json = row && toJson(row)
        if (previous && json === toJson(previous)) return previous
        await (json ? area.set({ [`${name}/${id}`]: JSON.parse(json) }) : area.remove(`${name}/${id}`)).catch(
          (error) => {
            throw failure('storage', `Shards could not save this, so it was not done: ${messageOf(error)}`, {
              cause: error,
            })
          },
        )
        if (row) rows[id] = row
        else delete rows[id]
        for (const listener of [...listeners])
          listener({ table: name, id: String(id), row, previous } as Change)
        return row
      })
    return {
      get: (id) => rows[id],
      all: () => Object.values(rows),
      put: async (row) => void (await change(row.id, () => row)),
      remove: async (id) => void (await change(id, () => undefined)),
      change,
      patch: (id, fields) =>
        change(id, (row) => {
          const changed = row && (typeof fields === 'function' ? fields(row) : fields)
          return changed ? { ...row, ...changed } : row
        }),
    }
  }

  const tables: Record<string, Table<AnyRow>> = {}
  for (const [schemas, area, items] of [
    [durableTables, local, localItems],
    [sessionTables, session, sessionItems],
    [memoryTables, nowhere, {}],
  ] as const)
    for (const [name, schema] of Object.entries(schemas)) {
      snapshot[name] = await load(name, schema, area, items)
      tables[name] = table(name, schema, area, snapshot[name])
    }

  const store = {
    ...tables,
    snapshot: () => snapshot,
    unreadable: () => Object.fromEntries(unreadable),
    subscribe(listener: (change: Change) => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  } as unknown as Store
  const named = unreadable.slice(0, 3).map(([key]) => key.slice(0, key.lastIndexOf('/')))
  const message = `Shards could not read ${count(unreadable.length, 'stored record')}. Nothing was erased: see ${named.join(', ')}${unreadable.length > 3 ? ' and more' : ''}.`
  if (unreadable.length > 0)
    await store.problems.change('storage', (known) =>
      known?.message === message ? known : { id: 'storage', message },
    )
  return store
}
