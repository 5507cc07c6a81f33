import type { TableName } from '../domain/tables'

/** In `storage.session`: a snapshot of the few tables that the popup's first frame needs, which it draws while the worker wakes. */
export const glanceKey = 'glance'

export const glanceTables: readonly TableName[] = [
  'settings',
  'chains',
  'safes',
  'sites',
  'totals',
  'connections',
  'contacts',
  'problems',
]
