// A queued change of owners or threshold decides who has to sign what comes behind it.
import * as z from 'zod/mini'
import { address, uint } from '../core/schemas'
import type { Payload } from '../safe/hashes'
import type { AddedSafe } from './safes'

/** For one Safe, each ownership that its queue leads to, with the first nonce that finds it. */
export const turnsSchema = z.object({
  id: z.string(),
  changes: z.array(z.object({ nonce: uint, owners: z.array(address), threshold: z.int() })),
})

export type Turns = z.infer<typeof turnsSchema>

/** The Safe as `payload` will find it. A lower threshold counts only once it is real, since its transaction may be rejected. */
export function atTurn(safe: AddedSafe, turns: Turns | undefined, payload: Payload): AddedSafe {
  const own = payload.kind === 'transaction' ? payload.transaction.nonce : -1n
  const change = turns?.changes.findLast(({ nonce }) => nonce <= own)
  if (!change) return safe
  const threshold = Math.min(Math.max(safe.state.threshold, change.threshold), change.owners.length)
  return { ...safe, state: { ...safe.state, owners: change.owners, threshold } }
}
