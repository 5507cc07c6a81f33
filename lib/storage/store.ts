import { failure, messageOf } from '../core/errors'
import { createMutex } from '../core/locks'
import { count } from '../core/text'
import { type ArchivedTable, placeOf } from '../domain/archive'
import {
  type Change,
  type Edit,
  pendingTables,
  type Row,
  type Snapshot,
  type TableName,
} from '../domain/tables'
import type { Archive, Entry } from './archive'
import { archivedRows } from './archivedRows'
import { type Area, type Items, keyOf, removedIn } from './area'
import { openDisk } from './disk'
import { beginEdit } from './edit'
import { loadRows, repairOf, setAside } from './loadRows'
import { migrate } from './migrate'
import { type AnyRow, homeOf, tableNames, toItem } from './schemas'
import { createTable, type Table } from './table'

export type { Table }

/** `keep` is for what has already happened, or must always work. It takes effect even while storage refuses it. */
export type CommitOptions = { keep?: boolean }

export type Store = { [Name in TableName]: Table<Row<Name>> } & {
  /** Runs `work` alone, and stores all that it changes or nothing. Inside it, only `edit` may be written to. */
  commit<T>(work: (edit: Edit) => T | Promise<T>, options?: CommitOptions): Promise<T>
  /** Has `rule` complete every later commit. */
  addRule(rule: (edit: Edit) => void): void
  /** Moves the rows that `choose` picks to the archive, and returns how many. With no archive they stay. */
  archive<Name extends ArchivedTable>(table: Name, choose: () => Row<Name>[]): Promise<number>
  /** Tries again to store what was kept. */
  flush(): Promise<void>
  snapshot(): Snapshot
  /** The stored items that fit no schema, by their keys. */
  unreadable(): Items
  subscribe(listener: (change: Change) => void): () => void
  subscribeToCommits(listener: (changes: Change[]) => void): () => void
}

/** In `storage.session`. Without it, the requests in `storage.local` are those of an earlier run of the browser. */
const runKey = 'isRunning'

const isPendingKey = (key: string): boolean =>
  Object.keys(pendingTables).some((name) => key.startsWith(`${name}/`))

const itemsOf = (changes: Change[], home: 'local' | 'session'): Items =>
  Object.fromEntries(
    changes
      .filter(({ table }) => homeOf(table) === home)
      .map(({ table, id, row }) => [keyOf(table, id), toItem(row)]),
  )

const isEmpty = (items: Items): boolean => Object.keys(items).length === 0

function notSaved(cause: unknown): never {
  throw failure('storage', `Shards could not save this, so it was not done: ${messageOf(cause)}`, { cause })
}

/** Every open row is one stored item, and memory changes only after storage has. */
export async function openStore(local: Area, session: Area, archive?: Archive): Promise<Store> {
  const [localItems, sessionItems] = await Promise.all([migrate(local), session.get(null)])
  const disk = openDisk({ local, session, archive, localItems, sessionItems })
  const staleKeys = sessionItems[runKey] ? [] : Object.keys(disk.items).filter(isPendingKey)
  const stale = Object.fromEntries(staleKeys.map((key) => [key, null]))
  const { rows, repairs } = loadRows({ ...disk.items, ...stale })
  const inSession = loadRows(sessionItems).rows
  for (const table of tableNames) if (homeOf(table) === 'session') rows[table] = inSession[table]

  const inTurn = createMutex()
  const rules: ((edit: Edit) => void)[] = []
  const listeners = new Set<(changes: Change[]) => void>()
  const unreadable: Items = {}
  const { find, list } = archivedRows({ rows, disk, archive, onDamaged })

  function apply(changes: Change[]): void {
    const id = 'unsaved'
    if (disk.hasUnsaved() !== id in rows.unsaved)
      changes.push({ table: 'unsaved', id, row: disk.hasUnsaved() ? { id } : undefined })
    for (const { table, id, row } of changes)
      if (row) rows[table][id] = row
      else delete rows[table][id]
    if (changes.length > 0) for (const listener of [...listeners]) listener(changes)
  }

  async function writeSession(items: Items): Promise<void> {
    const removed = removedIn(items)
    if (removed.length < Object.keys(items).length) await session.set(items)
    if (removed.length > 0) await session.remove(removed)
  }

  const commit: Store['commit'] = (work, { keep = false } = {}) =>
    inTurn(async () => {
      const edit = beginEdit(rows, find)
      const result = await work(edit)
      for (const rule of rules) rule(edit)
      const changes = edit.changes()
      const durable = itemsOf(changes, 'local')
      if (!isEmpty(durable)) await (keep ? disk.keep(durable) : disk.write(durable).catch(notSaved))
      // Once the durable rows are written, the commit stands.
      await writeSession(itemsOf(changes, 'session')).catch(keep || !isEmpty(durable) ? () => {} : notSaved)
      apply(changes)
      return result
    })

  /** Notes the items that are set aside, for the screens to report. */
  function report(items: Items): Promise<void> {
    for (const [key, item] of Object.entries(items)) if (key.startsWith(setAside)) unreadable[key] = item
    const keys = Object.keys(unreadable)
    const named = keys.slice(0, 3).map((key) => key.slice(0, key.lastIndexOf('/')))
    const message = `Shards could not read ${count(keys.length, 'stored record')}. Nothing was erased: see ${named.join(', ')}${keys.length > 3 ? ' and more' : ''}. A damaged network is turned off, and a damaged setting points nowhere, until you set it again.`
    return commit(
      ({ problems }) => {
        if (keys.length > 0 && problems.get('storage')?.message !== message)
          problems.put({ id: 'storage', message })
      },
      { keep: true },
    )
  }

  function onDamaged({ table, key, item }: Entry, salvaged?: AnyRow): void {
    void inTurn(async () => {
      const isGone = disk.isRemoved(key) || key.slice(table.length + 1) in rows[table as TableName]
      if (isGone || !(await archive?.get(key))) return {}
      const repair = repairOf(key, item, salvaged)
      await disk.keep(repair)
      if (salvaged) apply([{ table, id: String(salvaged.id), row: salvaged } as Change])
      return repair
    }).then(report, console.error)
  }

  const tables = tableNames.map((name) => [
    name,
    createTable(name, {
      open: rows[name],
      commit,
      find: (id) => find(name, String(id)),
      list: (selection) => list(name, selection),
    }),
  ])

  const subscribeToCommits: Store['subscribeToCommits'] = (listener) => {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }

  const parts: Omit<Store, TableName> = {
    commit,
    addRule: (rule) => void rules.push(rule),
    archive: (table, choose) =>
      inTurn(async () => {
        const chosen = archive ? choose() : []
        if (chosen.length === 0) return 0
        const entries = chosen.map((row) => ({
          key: keyOf(table, row.id),
          table,
          ...placeOf(table, row),
          item: toItem(row),
        }))
        await disk.flush()
        // In this order, a crash between the two leaves both copies, and the next move writes the same again.
        await archive?.put(entries)
        await local.remove(entries.map(({ key }) => key))
        for (const { id } of chosen) delete rows[table][id]
        return chosen.length
      }),
    flush: () => inTurn(() => disk.flush().then(() => apply([]), notSaved)),
    snapshot: () => rows as Snapshot,
    unreadable: () => unreadable,
    subscribeToCommits,
    subscribe: (listener) =>
      subscribeToCommits((changes) => {
        for (const change of changes) listener(change)
      }),
  }

  if (!isEmpty({ ...stale, ...repairs })) await disk.keep({ ...stale, ...repairs })
  // If this fails, the next wake drops the open requests, as a restart of the browser would.
  if (!sessionItems[runKey]) await session.set({ [runKey]: true }).catch(console.error)
  await report({ ...disk.items, ...repairs })
  return { ...Object.fromEntries(tables), ...parts }
}
