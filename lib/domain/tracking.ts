// What Shards knows of a chain transaction that it follows. Every change of that is one of these events.
import { day } from '../core/constants'
import type { Tracked } from './signers'

type Seen = NonNullable<Tracked['seen']>

/** One look at the node while the transaction's nonce is free. `inPool` is absent if the node does not show it. */
type Look = {
  block: bigint
  at: number
  baseFee: bigint
  cap?: bigint
  inPool?: Pick<Seen, 'nonce' | 'fingerprint'>
}

export type TrackingEvent =
  | ({ name: 'still-waiting' } & Look)
  | { name: 'resending'; seen: Seen }
  | { name: 'superseded'; by: NonNullable<Tracked['replacement']> }
  | { name: 'ended'; status: 'confirmed' | 'failed' }

export function nextTracked(tracked: Tracked, event: TrackingEvent): Tracked {
  switch (event.name) {
    case 'still-waiting': {
      const { block, at, baseFee, inPool, cap = tracked.fee?.cap } = event
      const { seen } = tracked
      return {
        ...tracked,
        seen: inPool ? { ...inPool, block, at } : seen && { ...seen, block },
        // A node may hide a transaction whose fee is too low, so this does not wait for it to be shown.
        fee: cap === undefined ? undefined : { cap, isTooLow: cap < baseFee },
        isDropped: !inPool && at - (seen?.at ?? tracked.addedAt) > day,
      }
    }
    case 'resending':
      return { ...tracked, seen: event.seen }
    case 'superseded':
      return { ...tracked, status: 'pending', replacement: event.by, isDropped: false }
    case 'ended':
      return { ...tracked, status: event.status }
  }
}
