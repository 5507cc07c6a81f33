import type { Edit, Patch, Rows, TableEdit, TableName } from '../domain/tables'
import type { Selection } from './archive'
import type { AnyRow } from './schemas'

/** `get` and `all` give open rows alone. All else reaches the archive too, and each write is a commit of its own. */
export type Table<T> = Rows<T> & {
  find(id: string | number): Promise<T | undefined>
  /** In the archive's order. */
  list(selection?: Selection): Promise<T[]>
  put(row: T): Promise<void>
  remove(id: string | number): Promise<void>
  /** Reads and writes as one step. Returning nothing removes the row; returning it unchanged writes nothing. */
  change(id: string | number, next: (row: T | undefined) => T | undefined): Promise<T | undefined>
  /** Merges into a row, if it is still there. */
  patch(id: string | number, fields: Patch<T>): Promise<T | undefined>
}

type Parts = Pick<Table<AnyRow>, 'find' | 'list'> & {
  open: Record<string, AnyRow>
  commit<T>(work: (edit: Edit) => Promise<T>): Promise<T>
}

export function createTable(name: TableName, { open, commit, find, list }: Parts): Table<AnyRow> {
  const write = (
    id: string | number,
    work: (table: TableEdit<AnyRow>) => void,
  ): Promise<AnyRow | undefined> =>
    commit(async (edit) => {
      const table = edit[name] as TableEdit<AnyRow>
      await table.recall(id)
      work(table)
      return table.get(id)
    })
  return {
    get: (id) => open[id],
    all: () => Object.values(open),
    find,
    list,
    put: async (row) => void (await write(row.id, (table) => table.put(row))),
    remove: async (id) => void (await write(id, (table) => table.remove(id))),
    patch: (id, fields) => write(id, (table) => table.patch(id, fields)),
    change: (id, next) =>
      write(id, (table) => {
        const row = next(table.get(id))
        return row ? table.put(row) : table.remove(id)
      }),
  }
}
