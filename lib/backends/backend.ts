import type { Address, Hex } from 'viem'
import type {
  App,
  BackendKind,
  Balances,
  Collectible,
  Field,
  HistoryEntry,
  HistoryFilter,
  Page,
  SafeNotes,
  ServedChain,
} from '../domain/backend'
import type { Delegate } from '../domain/delegates'
import type { Proposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import type { Payload } from '../safe/hashes'
import type { OwnerSignature } from '../safe/signatures'
import type { Call, SafeTransaction } from '../safe/transactions'

/** A proposal as a backend tells it. Nothing in it has been checked; without `payload` it could not even be read. */
export type Listed = {
  claimedHash: string
  payload?: Payload
  signatures: { owner: Address; data?: Hex }[]
  createdAt?: number
  /** The origin of the site that is said to have asked. */
  site?: string
  note?: string
  proposer?: Address
  /** Who is said to have proposed it without being an owner. */
  delegate?: Address
}

/** `hashes` names all that was listed, also what was not fetched. `cut` says why the queue may hold more. */
export type Listing = { listed: Listed[]; hashes: string[]; cut?: string }

/** A transaction with no signature. `sender` is an owner, and `origin` the field of that name. */
export type UnsignedPost = {
  safe: Address
  hash: Hex
  transaction: SafeTransaction
  sender: Address
  origin: string
}

export type Device = { uuid: string; token: string; chainId: number; safe: Address }

/** `since` asks the node for a short look, which may stop at the executions before that time. */
export type HistoryQuery = { filter: HistoryFilter; cursor?: string; showSpam?: boolean; since?: number }

/** Where proposals are shared and history is read. A backend leaves out what it cannot do. */
export type Backend = {
  kind: BackendKind
  /** `isKnown` spares fetching a transaction whose signatures are all held already. */
  queue?(safe: AddedSafe, isKnown: (hash: string, signatures: number) => boolean): Promise<Listing>
  /** False only if the backend says that it has no such transaction. */
  hasTransaction?(safeTxHash: Hex): Promise<boolean>
  /** Also one that is in no queue. */
  transaction?(safeTxHash: Hex): Promise<Listed>
  messages?(safe: AddedSafe): Promise<Listed[]>
  message?(safe: AddedSafe, hash: Hex): Promise<Listed>
  /** Posting a signature that the backend already has is no error. A delegate's only lists the transaction. */
  share?(proposal: Proposal, signature: OwnerSignature): Promise<void>
  /** Posting a transaction that the backend already has is no error. */
  shareUnsigned?(post: UnsignedPost): Promise<void>
  history(safe: AddedSafe, query: HistoryQuery): Promise<Page<HistoryEntry>>
  balances?(safe: AddedSafe, query: { currency: string; showSpam: boolean }): Promise<Balances>
  collectibles?(safe: AddedSafe, query: { cursor?: string; showSpam: boolean }): Promise<Page<Collectible>>
  safesOf?(owner: Address): Promise<Address[]>
  /** What a history entry's summary leaves out. */
  fieldsOfEntry?(id: string): Promise<Field[]>
  callOfEntry?(id: string): Promise<Call>
  /** A transaction in the gateway's own shape, which is what apps expect. */
  rawDetails?(safeTxHash: Hex): Promise<unknown>
  notesOn?(safe: AddedSafe): Promise<SafeNotes>
  delegates?(safe: AddedSafe): Promise<Delegate[]>
  addDelegate?(delegate: Delegate, signature: Hex): Promise<void>
  removeDelegate?(delegate: Omit<Delegate, 'label'>, signature: Hex): Promise<void>
  /** The function that a call is said to be of, as a declaration. */
  declarationOf?(call: Call): Promise<string>
  /** It runs the call as the Safe would, so a batch's calls may depend on each other. */
  estimateSafeTxGas?(safe: AddedSafe, call: Call): Promise<bigint>
  apps?(): Promise<App[]>
  currencies?(): Promise<string[]>
  chains?(): Promise<ServedChain[]>
  /** Of a server that has one chain. */
  chainId?(): Promise<number>
  /** Some servers want an owner's signature, which `signHash` is asked for only then. */
  registerDevice?(device: Device, signHash: (hash: Hex) => Promise<Hex>): Promise<void>
  /** Without `safe`, the whole device goes from this chain. */
  unregisterDevice?(uuid: string, safe?: Address): Promise<void>
}
