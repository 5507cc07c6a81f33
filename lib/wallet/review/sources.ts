// Where a review gets its facts. The extension and the `shards` command each have one of these.

import type { Address, Hex } from 'viem'
import type { Queued } from '../../domain/review/earlier'
import type { Node } from '../../node/node'
import type { Child } from '../../safe/children'
import type { Descriptor } from '../../safe/descriptors/descriptor'
import type { Payload, Signable } from '../../safe/hashes'
import type { Message } from '../../safe/messages'
import type { Method } from '../../safe/methods'
import type { Memo } from '../../safe/payouts'
import type { SourcedAbi } from '../../safe/readers/abiReader'
import type { RecipientFacts } from '../../safe/risks/risk'
import type { SafeState } from '../../safe/state'
import type { Tokens } from '../../safe/tokens'
import type { Call } from '../../safe/transactions'

/** What is reviewed. All but the Safe and the payload is context: no signature covers them, and they never lower a warning. */
export type Subject = {
  safe: Address
  payload: Payload
  signs?: Message
  origins?: readonly string[]
  methods?: readonly Method[]
  memos?: readonly Memo[]
  /** What is said to be behind its bare hashes. One counts only if it gives such a hash, and is then judged in full. */
  children?: readonly Child[]
}

export type Sources = {
  chainId: number
  /** For a rehearsal: the chain by whose id its contracts are known. */
  copiedId?: number
  currency: { symbol: string; decimals: number }
  /** With none, Safe's libraries are known by address, and the review notes what it could not check. */
  node?: Node
  /** For a first review that has to be there at once: it checks nothing with the node, and does not say so. */
  isPreview?: boolean
  /** `problem` says why the state is absent, or may be old. */
  stateOf(safe: Address): Promise<{ state?: SafeState; problem?: string }>
  /** The Safe's transactions that can still run. */
  queueOf(safe: Address, state: SafeState | undefined): Queued[]
  /** The proposal that gives this hash. */
  held(hash: Hex): Promise<Subject | undefined>
  /** Other Safes' open messages, with their state. */
  heldMessages?(): { signable: Signable; state: SafeState }[]
  names: Record<Address, string | undefined>
  /** The connected accounts. */
  mine: readonly Address[]
  /** Tokens that are well known or that the user added, and others that the Safe is known to hold. */
  tokens: { trusted: readonly Address[]; held: readonly Address[] }
  /** What is known of these tokens. One that is asked about and is no token has a key with no value. */
  describe(tokens: Address[]): Promise<Tokens>
  /** A file of the packaged ERC-7730 registry, or nothing. */
  readRegistry?(path: string): Promise<unknown>
  /** The descriptors that the user has added for a contract. */
  addedDescriptors?(contract: Address): Promise<Descriptor[]>
  /** A contract's verified ABI, and the one in the user's library. */
  abisOf?(contract: Address): Promise<SourcedAbi[]>
  /** A function's name from a server that knows only selectors. */
  guessAbi?(call: Call): Promise<SourcedAbi | undefined>
  /** The worth of an amount of a token, or of the coin, in the user's currency. */
  worthOf?(token: Address | undefined, amount: bigint): string | undefined
  checkRecipients?(safe: Address, recipients: Address[]): Promise<RecipientFacts>
  /** Hears of a failure that the review goes on from. */
  onError?(where: string, error: unknown): void
}
