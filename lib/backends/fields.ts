import { isRecord } from '../core/json'
import { shorten } from '../core/text'
import type { Field, HistoryEntry } from '../domain/backend'

const mostFields = 80

/** Any reply as label and text, so that a kind or a field that is new to us is still shown. */
export function fieldsOf(value: unknown, label = ''): Field[] {
  if (value === null || value === undefined) return []
  if (typeof value !== 'object') return [[label, shorten(String(value), 2000)]]
  if (isRecord(value) && 'value' in value && 'logoUri' in value) return fieldsOf(value.value, label)
  return Object.entries(value)
    .filter(([name]) => name !== 'logoUri')
    .flatMap(([name, inner]) => fieldsOf(inner, label ? `${label}.${name}` : name))
    .slice(0, mostFields)
}

export const unreadableEntry = (item: unknown, page: string, index: number): HistoryEntry => ({
  id: `unreadable ${page} ${index}`,
  status: 'UNKNOWN',
  what: { kind: 'other', title: 'An entry that Shards cannot read', fields: fieldsOf(item) },
})
