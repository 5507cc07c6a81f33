// What the mirror lacks: finished work, plans, drafts and a large address book. Each answer follows the worker's commits.
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useMemo, useRef } from 'react'
import { uniqueBy } from '../../core/lists'
import { type ArchivedTable, placeOf } from '../../domain/archive'
import type { Row, TableName } from '../../domain/tables'
import { queryClient } from './queryClient'
import { useRow, useRows } from './tables'
import { type CommandName, command, type InputOf, type ResultOf } from './worker'

/** Runs a command that reads the store, and again whenever one of the tables that it `reads` changes. */
export const useStored = <Name extends CommandName>(
  name: Name,
  input: InputOf<Name> | undefined,
  reads: TableName[],
): UseQueryResult<ResultOf<Name>> =>
  useQuery(
    {
      queryKey: ['stored', name, input],
      queryFn: () => command(name, ...(input as InputOf<Name>)),
      enabled: input !== undefined,
      meta: { reads },
    },
    queryClient,
  )

type Found<T> = { row: T | undefined; isLoading: boolean; error?: string }

/** A row from the mirror at once, and else from the worker. */
export function useStoredRow<Name extends ArchivedTable>(
  table: Name,
  id: string | number | undefined,
): Found<Row<Name>> {
  const mirrored = useRow(table, id)
  const { data, error, isLoading } = useStored(
    'findRow',
    mirrored || id === undefined ? undefined : [{ table, id }],
    [table],
  )
  // A row that leaves the mirror stays on the screen until the worker has said what became of it.
  const last = useRef(mirrored)
  const found = (data ?? undefined) as Row<Name> | undefined
  last.current = mirrored ?? (isLoading && last.current?.id === id ? last.current : found)
  return { row: last.current, isLoading: isLoading && !last.current, error: error?.message }
}

/** A table's rows, or one group of them. The mirrored ones are there at once. */
export function useStoredRows<Name extends ArchivedTable>(
  table: Name,
  { group, limit }: { group?: string; limit?: number } = {},
): { rows: Row<Name>[]; isLoading: boolean; error?: string } {
  const mirrored = useRows(table)
  const { data, error, isLoading } = useStored('listRows', [{ table, group, limit }], [table])
  const rows = useMemo(() => {
    const own = mirrored.filter((row) => group === undefined || placeOf(table, row).group === group)
    return uniqueBy([...own, ...((data ?? []) as Row<Name>[])], ({ id }) => id)
  }, [mirrored, data, table, group])
  return { rows, isLoading, error: error?.message }
}
