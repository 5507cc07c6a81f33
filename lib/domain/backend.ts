// What backends tell, in one shape whichever of them told it.

import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { day } from '../core/constants'
import { chainId, uint } from '../core/schemas'
import type { Call } from '../safe/transactions'

export type BackendKind = 'gateway' | 'service' | 'local'

/** `token` is absent for the coin. `price` is that of one whole token. */
export type Holding = {
  token?: Address
  name: string
  symbol: string
  decimals: number
  balance: bigint
  price?: bigint
}

/** A token of which the Safe may hold any amount, since the chain did not say. */
export type UnreadableToken = { token: Address; symbol?: string }

export type Balances = {
  holdings: Holding[]
  /** How many entries in a backend's list made no sense. */
  unreadable: number
  unreadableTokens?: UnreadableToken[]
  /** Why the node could not add to a backend's figures, or correct them. */
  nodeProblem?: string
}

export const worthOf = ({ balance, price, decimals }: Holding): bigint | undefined =>
  price === undefined ? undefined : (balance * price) / 10n ** BigInt(decimals)

export function totalOf(holdings: readonly Holding[]): bigint | undefined {
  return holdings.some(({ price }) => price !== undefined)
    ? holdings.reduce((sum, holding) => sum + (worthOf(holding) ?? 0n), 0n)
    : undefined
}

export type Collectible = {
  id: string
  token: Address
  tokenId: bigint
  collection: string
  name?: string
  uri?: string
}

export type Field = [label: string, value: string]

export type Happening =
  | {
      kind: 'transfer'
      direction: 'INCOMING' | 'OUTGOING' | 'UNKNOWN'
      from: Address
      to: Address
      token?: Address
      symbol?: string
      decimals?: number
      amount?: bigint
      tokenId?: bigint
      isImitation?: boolean
    }
  | { kind: 'call'; call: Call }
  // `target` marks a call whose data the gateway gives only with its details.
  | { kind: 'other'; title: string; fields: Field[]; target?: Address }

export type HistoryEntry = {
  id: string
  timestamp?: number
  /** SUCCESS, FAILED, CANCELLED, AWAITING_CONFIRMATIONS, AWAITING_EXECUTION, or a status that is new to us. */
  status: string
  what: Happening
  nonce?: bigint
  module?: Address
  txHash?: Hex
  safeTxHash?: Hex
  app?: string
}

export const historyFilters = ['all', 'incoming', 'multisig', 'module'] as const

export type HistoryFilter = (typeof historyFilters)[number]

/** `isWhole` says that the items include those of earlier pages. `progress` runs from 0 to 1. */
export type Page<T> = { items: T[]; cursor?: string; isWhole?: boolean; progress?: number }

export type App = {
  url: string
  name: string
  description: string
  chainIds: number[]
  tags: string[] /** The parents that its developer allows, if not all. */
  allowedParents?: string[]
  links: Field[]
}

/** `problem` says why this is not fresh. */
export type Sourced<T> = { data: T; source: BackendKind; updatedAt: number; problem?: string }

/** Which backend last answered for a chain, and why those before it did not. */
export const backendStatusSchema = z.object({
  id: chainId,
  using: z.enum(['gateway', 'service', 'local']),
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
