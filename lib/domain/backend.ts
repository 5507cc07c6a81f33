// What backends tell, in one shape whichever of them told it.

import * as z from 'zod/mini'
import { day } from '../core/constants'
import { address, chainId, hash, uint } from '../core/schemas'
import { callSchema, transactionSchema } from '../safe/transactions'

export const backendKindSchema = z.enum(['gateway', 'service', 'local'])

export type BackendKind = z.infer<typeof backendKindSchema>

const text = z.string()
const maybe = z.optional

/** `token` is absent for the coin. `price` is that of one whole token. */
const holdingSchema = z.object({
  token: maybe(address),
  name: text,
  symbol: text,
  decimals: z.int(),
  balance: uint,
  price: maybe(z.bigint()),
})

export type Holding = z.infer<typeof holdingSchema>

/** A token of which the Safe may hold any amount, since the chain did not say. */
const unreadableTokenSchema = z.object({ token: address, symbol: maybe(text) })

export type UnreadableToken = z.infer<typeof unreadableTokenSchema>

export const balancesSchema = z.object({
  holdings: z.array(holdingSchema),
  /** How many entries in a backend's list made no sense. */
  unreadable: z.int(),
  unreadableTokens: maybe(z.array(unreadableTokenSchema)),
  /** Why the node could not add to a backend's figures, or correct them. */
  nodeProblem: maybe(text),
})

export type Balances = z.infer<typeof balancesSchema>

export const worthOf = ({ balance, price, decimals }: Holding): bigint | undefined =>
  price === undefined ? undefined : (balance * price) / 10n ** BigInt(decimals)

export function totalOf(holdings: readonly Holding[]): bigint | undefined {
  return holdings.some(({ price }) => price !== undefined)
    ? holdings.reduce((sum, holding) => sum + (worthOf(holding) ?? 0n), 0n)
    : undefined
}

export const nftSchema = z.object({ token: address, tokenId: uint })

export type Nft = z.infer<typeof nftSchema>

export const nftKey = ({ token, tokenId }: Nft): string => `${token}:${tokenId}`

export const collectibleSchema = z.extend(nftSchema, {
  id: text,
  collection: text,
  name: maybe(text),
  uri: maybe(text),
  /** The chain's word. Without it the NFT is only said to be the Safe's. */
  held: maybe(z.object({ standard: z.enum(['erc721', 'erc1155']), amount: uint })),
})

export type Collectible = z.infer<typeof collectibleSchema>

/** An NFT of which nothing is known yet but where to ask. */
export const toCollectible = ({ token, tokenId }: Nft): Collectible => ({
  id: nftKey({ token, tokenId }),
  token,
  tokenId,
  collection: '',
})

/** Each is a label and a value. */
export const fieldsSchema = z.array(z.tuple([text, text]))

export type Field = z.infer<typeof fieldsSchema>[number]

const historyEventSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('transfer'),
    direction: z.enum(['INCOMING', 'OUTGOING', 'UNKNOWN']),
    from: address,
    to: address,
    token: maybe(address),
    symbol: maybe(text),
    decimals: maybe(z.int()),
    amount: maybe(uint),
    tokenId: maybe(uint),
    /** Whether the token is on a backend's list of real ones, or on Shards' own. */
    isListed: maybe(z.boolean()),
    isImitation: maybe(z.boolean()),
  }),
  z.object({ kind: z.literal('call'), call: z.union([transactionSchema, callSchema]) }),
  z.object({
    kind: z.literal('other'),
    title: text,
    fields: fieldsSchema,
    /** Marks a call whose data the gateway gives only with its details. */
    target: maybe(address),
    isBatch: maybe(z.boolean()),
    /** Marks an execution whose call the node cannot tell. */
    isOpaque: maybe(z.boolean()),
  }),
])

export type HistoryEvent = z.infer<typeof historyEventSchema>

export const historyEntrySchema = z.object({
  id: text,
  timestamp: maybe(z.number()),
  /** SUCCESS, FAILED, CANCELLED, AWAITING_CONFIRMATIONS, AWAITING_EXECUTION, or a status that is new to us. */
  status: text,
  what: historyEventSchema,
  nonce: maybe(uint),
  module: maybe(address),
  txHash: maybe(hash),
  safeTxHash: maybe(hash),
  app: maybe(text),
  note: maybe(text),
})

export type HistoryEntry = z.infer<typeof historyEntrySchema>

export const historyFilters = ['all', 'incoming', 'multisig', 'module'] as const

export type HistoryFilter = (typeof historyFilters)[number]

/** Why a search of the chain stopped before its end. Asking again cannot change a final one. */
const haltSchema = z.object({ reason: text, isFinal: z.boolean() })

export type Halt = z.infer<typeof haltSchema>

export type Page<T> = {
  items: T[]
  cursor?: string
  /** The items include those of earlier pages. */
  isWhole?: boolean
  /** From 0 to 1. */
  progress?: number
  halt?: Halt
  /** Why the node could not check the items. */
  nodeProblem?: string
}

export const pageOf = <T>(item: z.ZodMiniType<T>): z.ZodMiniType<Page<T>> =>
  z.object({
    items: z.array(item),
    cursor: maybe(text),
    isWhole: maybe(z.boolean()),
    progress: maybe(z.number()),
    halt: maybe(haltSchema),
    nodeProblem: maybe(text),
  })

export const appSchema = z.object({
  url: text,
  name: text,
  description: text,
  chainIds: z.array(chainId),
  tags: z.array(text),
  /** The parents that its developer allows, if not all. */
  allowedParents: maybe(z.array(text)),
  links: fieldsSchema,
})

export type App = z.infer<typeof appSchema>

/** What a backend has indexed of a Safe, and recommends for it. */
export const safeNotesSchema = z.object({
  indexedNonce: uint,
  versionState: text,
  recommendedVersion: maybe(text),
  singletons: z.array(address),
})

export type SafeNotes = z.infer<typeof safeNotesSchema>

export const servedChainSchema = z.object({
  chainId,
  chainName: text,
  features: z.array(text),
  recommendedMasterCopyVersion: maybe(text),
})

export type ServedChain = z.infer<typeof servedChainSchema>

/** `problem` says why this is not fresh. */
export type Sourced<T> = { data: T; source: BackendKind; updatedAt: number; problem?: string }

/** Which backend last answered for a chain, and why those before it did not. */
export const backendStatusSchema = z.object({
  id: chainId,
  using: backendKindSchema,
  problem: z.optional(z.string()),
})

/** Something in a backend's list that did not check out. It is shown, and can never be signed. */
export const flaggedSchema = z.object({
  id: z.string(),
  safe: z.string(),
  kind: z.enum(['transaction', 'message']),
  claimedHash: z.string(),
  nonce: z.optional(uint),
  reason: z.string(),
})

export type Flagged = z.infer<typeof flaggedSchema>

/**
 * What a Transaction Service last said of its quota, under its origin. `count` is how much is used.
 * A row with no `limit` is a count that Shards once kept by itself, and is ignored.
 */
export const usageSchema = z.object({
  id: z.string(),
  count: z.int(),
  limit: z.optional(z.int()),
  resetsAt: z.optional(z.number()),
  perSecond: z.optional(z.int()),
})

export const quotaWindow = 30 * day

export type Quota = { limit: number; remaining: number; resetsAt: number; isLow: boolean }

/** Nothing once the window has ended. It is low from 80% used, which is when the service itself warns. */
export function quotaOf(usage: z.infer<typeof usageSchema> | undefined): Quota | undefined {
  const { count = 0, limit, resetsAt = 0 } = usage ?? {}
  return limit && Date.now() < resetsAt
    ? { limit, remaining: limit - count, resetsAt, isLow: count >= limit * 0.8 }
    : undefined
}
