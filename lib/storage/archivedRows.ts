import { failure, messageOf } from '../core/errors'
import { isArchived, placeOf } from '../domain/archive'
import { salvage } from '../domain/salvage'
import type { TableName } from '../domain/tables'
import type { Archive, Entry, Selection } from './archive'
import { keyOf } from './area'
import type { Disk } from './disk'
import { readRow } from './loadRows'
import { type AnyRow, type OpenRows, schemas } from './schemas'

export type ArchivedRows = {
  find(table: TableName, id: string): Promise<AnyRow | undefined>
  list(table: TableName, selection?: Selection): Promise<AnyRow[]>
}

type Parts = {
  rows: OpenRows
  disk: Disk
  archive?: Archive
  onDamaged(entry: Entry, salvaged?: AnyRow): void
}

function unreadable(cause: unknown): never {
  throw failure('storage', `Shards could not read its archive: ${messageOf(cause)}`, { cause })
}

/** Reads across the open rows and the archive. An open row hides an archived one with its id. */
export function archivedRows({ rows, disk, archive, onDamaged }: Parts): ArchivedRows {
  const idOf = ({ key, table }: Entry): string => key.slice(table.length + 1)

  function read(table: TableName, entry: Entry | undefined): AnyRow | undefined {
    if (!entry || disk.isRemoved(entry.key)) return undefined
    const row = readRow(table, idOf(entry), entry.item)
    if (row) return row
    const salvaged = salvage<AnyRow>(table, schemas[table], idOf(entry), entry.item)
    onDamaged(entry, salvaged)
    return salvaged
  }

  return {
    async find(table, id) {
      if (rows[table][id] || !isArchived(table)) return rows[table][id]
      const entry = await archive?.get(keyOf(table, id)).catch(unreadable)
      return rows[table][id] ?? read(table, entry)
    },

    async list(table, selection = {}) {
      // Taken first: a row that is archived during the read is then in one of the two.
      const before = { ...rows[table] }
      if (!isArchived(table)) return Object.values(before)
      const entries = (await archive?.list(table, selection).catch(unreadable)) ?? []
      const archived = entries.flatMap((entry) =>
        Object.hasOwn(before, idOf(entry)) ? [] : (read(table, entry) ?? []),
      )
      return [...Object.values(before), ...archived]
        .map((row) => ({ row, ...placeOf(table, row as never) }))
        .filter(({ group }) => group === (selection.group ?? group))
        .sort((a, b) => b.order - a.order)
        .slice(0, selection.limit)
        .map(({ row }) => row)
    },
  }
}
