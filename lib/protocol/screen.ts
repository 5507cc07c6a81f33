import type { ErrorReport } from '../core/errors'
import type { Snapshot, TableName } from '../domain/tables'
import { encode } from './wire'

export const screenPort = 'screen'

export type FromScreen = { id: number; command: string; input: unknown }

export type Patch = { table: TableName; id: string; row?: unknown }

export type ToScreen =
  | { type: 'snapshot'; snapshot: Snapshot }
  | { type: 'patch'; patch: Patch }
  | { type: 'broken'; error: ErrorReport }
  | { type: 'reply'; id: number; result?: unknown; error?: ErrorReport }

const encodedRows = new WeakMap<object, string>()

function encodeRow(row: object): string {
  const text = encodedRows.get(row) ?? encode(row)
  encodedRows.set(row, text)
  return text
}

const objectOf = <T>(fields: Record<string, T>, write: (value: T) => string): string =>
  `{${Object.entries(fields).map(([name, value]) => `${JSON.stringify(name)}:${write(value)}`)}}`

/** The same text as `encode` gives for that message. A row is replaced and never changed, so each is encoded only once. */
export const encodeSnapshot = (snapshot: Snapshot): string =>
  `{"type":"snapshot","snapshot":${objectOf<Record<string, object>>(snapshot, (rows) => objectOf(rows, encodeRow))}}`
