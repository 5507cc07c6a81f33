import type { Address, Hex } from 'viem'
import type { BackendKind, Balances, Collectible, HistoryEntry, HistoryFilter, Page } from '../domain/backend'
import type { Proposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import type { Payload } from '../safe/hashes'
import type { OwnerSignature } from '../safe/signatures'

/** A proposal as a backend tells it. Nothing in it has been checked; without `payload` it could not even be read. */
export type Listed = {
  claimedHash: string
  payload?: Payload
  signatures: { owner: Address; data?: Hex }[]
  createdAt?: number
}

export type HistoryQuery = { filter: HistoryFilter; cursor?: string; showSpam?: boolean }

/** Where proposals are shared and history is read. A backend leaves out what it cannot do. */
export type Backend = {
  kind: BackendKind
  /** `isKnown` spares fetching a transaction whose signatures are all held already. */
  queue?(safe: AddedSafe, isKnown: (hash: string, signatures: number) => boolean): Promise<Listed[]>
  messages?(safe: AddedSafe): Promise<Listed[]>
  message?(safe: AddedSafe, hash: Hex): Promise<Listed>
  /** Posting a signature that the backend already has is no error. */
  share?(proposal: Proposal, signature: OwnerSignature): Promise<void>
  history(safe: AddedSafe, query: HistoryQuery): Promise<Page<HistoryEntry>>
  balances?(safe: AddedSafe, query: { currency: string; showSpam: boolean }): Promise<Balances>
  collectibles?(safe: AddedSafe, query: { cursor?: string; showSpam: boolean }): Promise<Page<Collectible>>
  safesOf?(owner: Address): Promise<Address[]>
}
