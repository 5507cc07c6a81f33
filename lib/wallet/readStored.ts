// For screens, which are sent only what is open, and ask for the rest when they show it.
import type { ArchivedTable } from '../domain/archive'
import type { Row } from '../domain/tables'
import type { Selection } from '../storage/archive'
import type { Engine } from './engine'

export const findRow = async (
  { store }: Engine,
  { table, id }: { table: ArchivedTable; id: string | number },
): Promise<Row<ArchivedTable> | null> => (await store[table].find(id)) ?? null

export const listRows = (
  { store }: Engine,
  { table, ...selection }: { table: ArchivedTable } & Selection,
): Promise<Row<ArchivedTable>[]> => store[table].list(selection)
