import { randomId } from '../core/ids'
import { hasGap, salvage } from '../domain/salvage'
import type { TableName } from '../domain/tables'
import type { Items } from './area'
import { type AnyRow, type OpenRows, schemas, tableNames, toItem } from './schemas'

export const setAside = 'unreadable/'

/** Nothing means that the item is damaged. */
export function readRow(table: TableName, id: string, item: unknown): AnyRow | undefined {
  const row = schemas[table].safeParse(item).data
  return row && String(row.id) === id && !hasGap(table, id, item) ? row : undefined
}

/** The write that sets a damaged item aside, and puts what can be saved of it in its place. */
export const repairOf = (key: string, item: unknown, salvaged?: AnyRow): Items => ({
  [`${setAside}${key}/${randomId()}`]: item,
  [key]: toItem(salvaged),
})

/** Parses stored items into rows. `repairs` is the write that deals with those that are damaged. */
export function loadRows(items: Items): { rows: OpenRows; repairs: Items } {
  const rows = Object.fromEntries(tableNames.map((name) => [name, Object.create(null)])) as OpenRows
  const repairs: Items = {}
  for (const [key, item] of Object.entries(items)) {
    const table = tableNames.find((name) => key.startsWith(`${name}/`))
    if (!table || item === null) continue
    const id = key.slice(table.length + 1)
    const whole = readRow(table, id, item)
    const row = whole ?? salvage(table, schemas[table], id, item)
    if (row) rows[table][id] = row
    if (!whole) Object.assign(repairs, repairOf(key, item, row))
  }
  return { rows, repairs }
}
