// A delegate is an account that an owner lets put transactions into a server's queue. The Safe itself knows nothing of it.
import type { Address } from 'viem'
import * as z from 'zod/mini'
import { type Chain, usesService } from '../core/chains'
import { address } from '../core/schemas'

/** With no `safe` it may propose for every Safe that its delegator owns. */
export const delegateSchema = z.object({
  delegate: address,
  delegator: address,
  safe: z.optional(address),
  label: z.string(),
})

export type Delegate = z.infer<typeof delegateSchema>

export const longestLabel = 50

/** The gateway takes a proposal only from a delegate of that very Safe. */
export const proposersAmong = (delegates: readonly Delegate[], chain: Chain): Address[] =>
  delegates.filter(({ safe }) => safe !== undefined || usesService(chain)).map(({ delegate }) => delegate)

/** A server takes no other owner's word for it. */
export const removersOf = ({ delegator, delegate }: Delegate): Address[] => [delegator, delegate]
