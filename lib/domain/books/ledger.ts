// What happened to a Safe. History and the books are both drawn from these entries.
import type { Address } from 'viem'
import * as z from 'zod/mini'
import { address, hash, uint } from '../../core/schemas'
import { assetKey } from '../../safe/flows'
import { callSchema, transactionSchema } from '../../safe/transactions'
import { fieldsSchema } from '../backend'
import { noteSchema } from '../notes'

const maybe = z.optional
const flag = maybe(z.boolean())

/** With no `token` it is the network's own. `id` marks an NFT. */
const assetSchema = z.object({
  token: maybe(address),
  id: maybe(uint),
  symbol: maybe(z.string()),
  decimals: maybe(z.int()),
  /** Whether the token is on a server's list of real ones, or on Shards' own. */
  isListed: flag,
})

export type Asset = z.infer<typeof assetSchema>

const movementSchema = z.extend(assetSchema, {
  from: address,
  to: address,
  amount: uint,
  /** It repays the gas of whoever executed the transaction. */
  isRefund: flag,
  /** The gateway's verdict. */
  isImitation: flag,
  /** An unlisted token only claimed it, but its balance bears it out. */
  isBorneOut: flag,
  /** No log or call shows it, and it is a server's word. */
  isHearsay: flag,
  memo: maybe(z.string()),
})

export type Movement = z.infer<typeof movementSchema>

/** One thing that the owners or a module had the Safe do, or all that others did to it in one chain transaction. */
export const ledgerEntrySchema = z.object({
  id: z.string(),
  cause: z.enum(['owners', 'module', 'creation', 'others']),
  hasFailed: flag,
  movements: z.array(movementSchema),
  txHash: maybe(hash),
  timestamp: maybe(z.number()),
  /** Absent when the node does not have the chain transaction, so that all of the entry is a server's word. */
  place: maybe(z.object({ block: uint, transaction: z.int(), entry: z.int() })),
  call: maybe(z.union([transactionSchema, callSchema])),
  nonce: maybe(uint),
  safeTxHash: maybe(hash),
  note: maybe(noteSchema),
  signers: maybe(z.array(address)),
  module: maybe(address),
  /** Who used a spending limit. */
  beneficiary: maybe(address),
  /** The chain transaction's, and so only on the first of its entries. */
  fee: maybe(z.object({ amount: uint, payer: address })),
  /** It may have sent the network's own token in a way that the node does not show. */
  mayHideCoin: flag,
  /** Another contract executed it, and what that did just before cannot be told apart from it. */
  isShared: flag,
  /** How a server lists it. */
  listing: maybe(
    z.object({
      id: z.string(),
      title: maybe(z.string()),
      fields: maybe(fieldsSchema),
      app: maybe(z.string()),
    }),
  ),
})

export type LedgerEntry = z.infer<typeof ledgerEntrySchema>

export const assetOf = ({ token, id, symbol, decimals, isListed }: Asset): Asset => ({
  token,
  id,
  symbol,
  decimals,
  isListed,
})

/** Hardly any real collection is listed, so it is said of tokens alone. */
export const isUnlisted = ({ token, id, isListed }: Asset): boolean =>
  token !== undefined && id === undefined && !isListed

/** By how much it changes the Safe's balance. */
export const changeOf = (safe: Address, { from, to, amount }: Movement): bigint =>
  (to === safe ? amount : 0n) - (from === safe ? amount : 0n)

export const partyOf = (safe: Address, { from, to }: Movement): Address => (from === safe ? to : from)

export const isSameMovement = (a: Movement, b: Movement): boolean =>
  assetKey(a) === assetKey(b) && a.from === b.from && a.to === b.to && a.amount === b.amount

/** Those of `movements` that `known` lacks. Two equal payments count as two. */
export function beyond(movements: readonly Movement[], known: readonly Movement[]): Movement[] {
  const unmatched = [...known]
  return movements.filter((movement) => {
    const index = unmatched.findIndex((each) => isSameMovement(each, movement))
    if (index >= 0) unmatched.splice(index, 1)
    return index < 0
  })
}

/** Several blocks can have one time. An entry with no time goes on top, where it is seen. */
export function newestFirst(a: LedgerEntry, b: LedgerEntry): number {
  const byTime = (b.timestamp ?? Number.MAX_SAFE_INTEGER) - (a.timestamp ?? Number.MAX_SAFE_INTEGER)
  if (!a.place || !b.place) return byTime
  return (
    Number(b.place.block - a.place.block) ||
    b.place.transaction - a.place.transaction ||
    b.place.entry - a.place.entry
  )
}
