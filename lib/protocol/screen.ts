import type { ErrorData } from '../core/errors'
import type { Snapshot, TableName } from './tables'

export const screenPort = 'screen'

export type FromScreen = { id: number; command: string; input: unknown }

export type Patch = { table: TableName; id: string; row?: unknown }

export type ToScreen =
  | { type: 'snapshot'; snapshot: Snapshot }
  | { type: 'patch'; patch: Patch }
  | { type: 'broken'; error: ErrorData }
  | { type: 'reply'; id: number; result?: unknown; error?: ErrorData }
