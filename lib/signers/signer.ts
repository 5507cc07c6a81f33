import type { Address, Hex } from 'viem'
import type { Chain } from '../core/chains'
import { type CodedError, failure } from '../core/errors'
import type { Token } from '../domain/safes'
import type { TypedData } from '../safe/typedData'

export type CallContext = {
  /** The chain that the call is about, for transports that have no current one. */
  chainId?: number
  /** Lets a transport that outlives the worker know the call again. */
  id?: string
  /** Wait for the call with this id, and never make it anew. */
  resume?: boolean
}

/** A chain transaction with neither nonce nor fees, in JSON-RPC's form. */
export type UnpricedTransaction = Record<string, Hex>

export type BlockHeader = { number: bigint; hash: Hex; timestamp: number }

/**
 * A wallet that holds an owner's key. It leaves out what it cannot do, and has one of `sendTransaction` and
 * `signTransaction`. It rejects with an error of the kind `lost-contact` when no answer can come.
 */
export type Signer = {
  /** Its accounts and chain can be read with no prompt and no window. */
  isSilent: boolean
  /** The accounts that it offers now, the active one first. A locked wallet offers none. */
  accounts(): Promise<Address[]>
  /** Has it unlock or connect, as it needs to, and gives at least one account. */
  connect(context?: CallContext): Promise<Address[]>
  signTypedData(account: Address, typedData: TypedData, context: CallContext): Promise<Hex>
  signMessage(account: Address, bytes: Hex): Promise<Hex>
  /** For a rehearsal's node, which has no key: it approves a Safe's hash on the chain, as that owner. */
  approveHash?(account: Address, safe: Address, hash: Hex): Promise<void>
  /** The wallet chooses the nonce and the fees, and broadcasts. A resumed call needs no transaction. */
  sendTransaction?(transaction: UnpricedTransaction | undefined, context: CallContext): Promise<Hex>
  /** For a wallet that only signs. It is given the nonce and the fees too, and returns the signed bytes. */
  signTransaction?(transaction: Record<string, Hex> | undefined, context: CallContext): Promise<Hex>
  chainId?(): Promise<number>
  switchChain?(chain: Chain): Promise<void>
  /** A block as the wallet's own node has it: the latest by default, and nothing if it has no such block. */
  block?(number?: bigint): Promise<BlockHeader | undefined>
  /** Has it show its account picker again. */
  chooseAccounts?(): Promise<void>
  watchAsset?(token: Token): Promise<boolean>
  /** Ends a session that would otherwise outlive the connection. */
  disconnect?(): Promise<void>
}

export const lostContact = (reason: string, cause?: unknown): CodedError =>
  failure('lost-contact', reason, { cause })

export const interrupted = (): CodedError =>
  lostContact("Shards was interrupted before the wallet's answer came.")
