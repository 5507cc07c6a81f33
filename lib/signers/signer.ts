import { CodedError, codes } from '../core/errors'

export type WalletCall = {
  method: string
  params?: unknown
  /** The chain that the call is about, for transports that have no current one. */
  chainId?: number
  /** Lets a transport that outlives the worker know the call again. */
  id?: string
  /** Wait for the call with this id, and never make it anew. */
  resume?: boolean
}

/** A connected wallet. It rejects with the wallet's own code, or with 4900 when no answer can come. */
export type Signer = { request(call: WalletCall): Promise<unknown> }

export const lostContact = (reason: string): CodedError => new CodedError(codes.disconnected, reason)

export const interrupted = (): CodedError =>
  lostContact("Shards was interrupted before the wallet's answer came.")
