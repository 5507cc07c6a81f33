import type { Period } from '../../domain/books/statement'

/** Two values of date fields, either of which may be empty. Both days are included. A half-typed field has no value. */
export type Days = { first: string; last: string; halfTyped?: { first?: boolean; last?: boolean } }

/** `zone` is 'Z' for UTC, and empty for the user's own. */
export function periodOf({ first, last }: Days, zone: 'Z' | ''): Period {
  const timeOf = (day: string, time: string): number | undefined =>
    day ? new Date(`${day}T${time}${zone}`).getTime() : undefined
  return { from: timeOf(first, '00:00'), until: timeOf(last, '24:00') }
}

export function lastMonth(now: Date): Days {
  const dayOf = (months: number, day: number): string =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + months, day)).toISOString().slice(0, 10)
  return { first: dayOf(-1, 1), last: dayOf(0, 0) }
}

export function faultOf({ first, last, halfTyped }: Days, field: 'first' | 'last'): string | undefined {
  if (halfTyped?.[field]) return 'Enter the whole date.'
  return field === 'last' && first && last && last < first ? 'This is before the first day.' : undefined
}
