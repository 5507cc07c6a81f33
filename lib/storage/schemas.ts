import type * as z from 'zod/mini'
import { toJson } from '../core/json'
import { durableTables, memoryTables, pendingTables, sessionTables, type TableName } from '../domain/tables'

export type AnyRow = { id: string | number }

/** The open rows of every table. */
export type OpenRows = Record<TableName, Record<string, AnyRow>>

export const schemas: Record<TableName, z.ZodMiniType<AnyRow>> = {
  ...durableTables,
  ...pendingTables,
  ...sessionTables,
  ...memoryTables,
}

export const tableNames = Object.keys(schemas) as TableName[]

export const homeOf = (table: TableName): 'local' | 'session' | 'memory' =>
  table in sessionTables ? 'session' : table in memoryTables ? 'memory' : 'local'

/** Extension storage keeps JSON alone. */
export const toItem = (row: AnyRow | undefined): unknown => (row ? JSON.parse(toJson(row)) : null)
