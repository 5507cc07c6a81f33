import type { ErrorReport } from '../core/errors'
import { unique } from '../core/lists'
import { isMirrored } from '../domain/archive'
import type { Change, Snapshot, TableName } from '../domain/tables'
import type { FrameCall } from './frameCall'
import { encode } from './wire'

export { screenPort } from './screenPort'

export type FromScreen = { id: number; command: string; input: unknown }

export type Patch = { table: TableName; id: string; row?: unknown }

export type ToScreen =
  | { type: 'snapshot'; snapshot: Snapshot }
  /** One commit. `touched` names its tables, those whose rows screens ask for too. */
  | { type: 'commit'; patches: Patch[]; touched: TableName[] }
  | { type: 'frame-call'; call: FrameCall }
  | { type: 'broken'; error: ErrorReport }
  | { type: 'reply'; id: number; result?: unknown; error?: ErrorReport }

const encodedRows = new WeakMap<object, string>()

function encodeRow(row: object): string {
  const text = encodedRows.get(row) ?? encode(row)
  encodedRows.set(row, text)
  return text
}

/** The open rows, as `encode` would give that message. A row is replaced and never changed, so each is encoded only once. */
export function encodeSnapshot(snapshot: Snapshot): string {
  const tables = Object.entries<Record<string, object>>(snapshot).map(([table, rows]) => {
    const mirrored = Object.entries(rows).filter(([, row]) => isMirrored(table as TableName, row as never))
    return `"${table}":{${mirrored.map(([id, row]) => `${JSON.stringify(id)}:${encodeRow(row)}`)}}`
  })
  return `{"type":"snapshot","snapshot":{${tables}}}`
}

/** A row that stops being mirrored is taken away, and a screen that shows it asks for it from then on. */
export function toCommitMessage(changes: Change[]): ToScreen {
  const patches = changes.flatMap(({ table, id, row, previous }): Patch[] => {
    if (row && isMirrored(table, row)) return [{ table, id, row }]
    return !row || (previous && isMirrored(table, previous)) ? [{ table, id }] : []
  })
  return { type: 'commit', patches, touched: unique(changes.map(({ table }) => table)) }
}
