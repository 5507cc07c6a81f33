// Where a proposal stands on its way to the chain.
import * as z from 'zod/mini'
import { address, hash, uint } from '../core/schemas'

/** `final` says that no reorganisation can undo the outcome any more. */
const ended = { block: uint, at: z.number(), final: z.optional(z.boolean()) }
const mined = { hash, ...ended }

/** A chain transaction that executes it may exist, though Shards cannot see one. */
const mayBeSent = z.optional(z.boolean())

export const statusSchema = z.discriminatedUnion('step', [
  z.object({
    step: z.literal('open'),
    /** Why the last attempt to execute it came to nothing. */
    setback: z.optional(z.string()),
    mayBeSent,
  }),
  // Handed to a wallet, which may or may not have broadcast it.
  z.object({
    step: z.literal('sending'),
    /** The call to the wallet. Proposals that are executed together share it. */
    call: z.optional(z.string()),
    from: z.optional(address),
    /** The wallet only signs, so nothing has left this browser until `hash` is stored. */
    onlySigns: z.optional(z.boolean()),
    /** Known already when the wallet only signs, and Shards broadcasts. */
    hash: z.optional(hash),
    /** What the wallet said in place of a hash or a refusal. */
    doubt: z.optional(z.string()),
    mayBeSent,
  }),
  z.object({ step: z.literal('sent'), hash }),
  z.object({ step: z.literal('executed'), ...mined }),
  z.object({ step: z.literal('failed'), ...mined }),
  z.object({ step: z.literal('replaced'), ...ended }),
  // Its nonce is spent, and Shards cannot tell by what.
  z.object({ step: z.literal('spent'), ...ended }),
])

export type Status = z.infer<typeof statusSchema>
export type Outcome = Extract<Status, { block: bigint }>
