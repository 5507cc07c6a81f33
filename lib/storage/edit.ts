import { toJson } from '../core/json'
import { parse } from '../core/schemas'
import type { Change, Edit, TableEdit, TableName } from '../domain/tables'
import { type AnyRow, type OpenRows, schemas, tableNames } from './schemas'

type FindArchived = (table: TableName, id: string) => Promise<AnyRow | undefined>

type Layer = TableEdit<AnyRow> & { changes(): Change[] }

function layerOver(table: TableName, open: Record<string, AnyRow>, findArchived: FindArchived): Layer {
  const recalled = new Map<string, AnyRow | undefined>()
  const written = new Map<string, AnyRow | undefined>()
  const stored = (id: string): AnyRow | undefined => open[id] ?? recalled.get(id)
  const get = (id: string | number): AnyRow | undefined =>
    written.has(String(id)) ? written.get(String(id)) : stored(String(id))

  function put(wanted: AnyRow): void {
    const id = String(wanted.id)
    if (wanted === get(id)) return
    const row = parse(schemas[table], wanted, table)
    const previous = stored(id)
    if (previous && toJson(row) === toJson(previous)) written.delete(id)
    else written.set(id, row)
  }

  return {
    get,
    put,
    all: () => [...new Set([...Object.keys(open), ...written.keys()])].flatMap((id) => get(id) ?? []),

    remove(key) {
      const id = String(key)
      if (stored(id)) written.set(id, undefined)
      else written.delete(id)
    },

    patch(id, fields) {
      const row = get(id)
      const changed = row && (typeof fields === 'function' ? fields(row) : fields)
      if (row && changed) put({ ...row, ...changed })
    },

    async recall(key) {
      const id = String(key)
      if (!open[id] && !recalled.has(id)) recalled.set(id, await findArchived(table, id))
      return get(id)
    },

    changes: () => Array.from(written, ([id, row]) => ({ table, id, row, previous: stored(id) }) as Change),
  }
}

/** Changes that lie over the open rows and touch nothing until they are committed. */
export function beginEdit(rows: OpenRows, findArchived: FindArchived): Edit {
  const layers = tableNames.map((table) => [table, layerOver(table, rows[table], findArchived)] as const)
  const changes = (): Change[] => layers.flatMap(([, layer]) => layer.changes())
  return { ...Object.fromEntries(layers), changes } as unknown as Edit
}
