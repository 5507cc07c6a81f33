import * as z from 'zod/mini'
import { minute } from '../core/constants'
import { address, bookId, chainId, hash, orElse, uint } from '../core/schemas'
import { briefAddress } from '../core/text'
import { controlSchema } from '../safe/control'
import { type SafeDomain, type SafeRef, type SafeState, safeIdOf, safeStateSchema } from '../safe/state'
import { nftSchema } from './backend'

const blockMarkSchema = z.object({ number: uint, hash, timestamp: z.number() })

/** Enough of a block to tell later whether the chain still holds it. */
export type BlockMark = z.infer<typeof blockMarkSchema>

export const safeSchema = z.object({
  id: z.string(),
  chainId,
  safe: address,
  name: z.string(),
  addedAt: z.number(),
  /** A link or a file brought it, and the user has neither added nor named it since. */
  isFromFile: z.optional(z.boolean()),
  notify: orElse(z.boolean(), true),
  /** Those that the user has named by hand. They only say where to look: the chain says whether the Safe holds them. */
  addedNfts: z.optional(z.array(nftSchema)),
  state: safeStateSchema,
  readAt: z.number(),
  /** Since when the node's newest block has been that of `state`. */
  stillSince: z.optional(z.number()),
  /** What was last seen at its address is no Safe that Shards knows, so `state` is from before that. */
  unreadable: z.optional(
    z.object({ reason: z.string(), singleton: z.optional(address), block: uint, at: z.number() }),
  ),
  /** What the team file says of it. `digest` names that file. */
  expected: z.optional(
    z.object({ control: controlSchema, signer: address, signedAt: z.number(), digest: hash }),
  ),
  /** When the service, whose quota is scarce, last gave its queue. */
  servedAt: z.optional(z.number()),
  /** The block at which `state` was first seen as it is. */
  firstSeen: z.optional(blockMarkSchema),
  /** The outcome of every proposal below this nonce is known, as of this block. */
  settled: z.object({ block: uint, nonce: uint }),
})

export type AddedSafe = z.infer<typeof safeSchema>

export const newSafe = (
  { chainId, safe, state }: SafeRef & { state: SafeState },
  now: number,
): AddedSafe => ({
  id: safeIdOf({ chainId, safe }),
  chainId,
  safe,
  name: `Safe ${briefAddress(safe)}`,
  addedAt: now,
  notify: true,
  state,
  readAt: now,
  settled: { block: state.block, nonce: state.nonce },
})

/** How long a chain may go without a block. */
export const longestRest = 60 * minute

/** A node that has stopped following the chain still answers, and would pass for a chain on which nothing happens. */
export const stuckSince = ({ readAt, stillSince = readAt, unreadable }: AddedSafe): number | undefined =>
  !unreadable && readAt - stillSince >= longestRest ? stillSince : undefined

export const domainOf = ({ chainId, safe, state }: AddedSafe): SafeDomain => ({
  chainId,
  safe,
  safeVersion: state.version,
})

export const totalIdOf = (safe: string, currency: string): string => `${safe} ${currency}`

/** What one chain has at an address. */
export type SafeLookup = SafeRef &
  (
    | { found: 'safe'; state: SafeState }
    | {
        found: 'nothing' | 'other-contract' | 'unknown-singleton' | 'unreachable'
        reason: string
        block?: bigint
      }
  )

/** The address book of one chain or of all, from checksummed address to name. */
export const contactsSchema = z.object({ id: bookId, names: z.record(z.string(), z.string()) })

export const tokenSchema = z.object({
  address,
  symbol: z.string(),
  decimals: z.int().check(z.gte(0), z.lte(255)),
})

export type Token = z.infer<typeof tokenSchema>

export const watchedTokenSchema = z.extend(tokenSchema, { id: z.string(), chainId })
