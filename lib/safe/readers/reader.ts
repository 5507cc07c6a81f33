// A reader turns bytes into a sentence, typed fields and roles. Risks are judged on the roles, so it needs no rule of its own.
import type { Address } from 'viem'
import type { Grant, TokenFacts } from '../tokens'
import type { Call } from '../transactions'
import type { TypedData } from '../typedData'

/** `token` is absent for the coin, and `id` marks an NFT. */
export type Asset = { token?: Address; id?: bigint }

export type Value =
  | { type: 'party'; address: Address }
  // `word` stands for a figure that has a meaning of its own, such as "All".
  | ({ type: 'amount'; amount: bigint; word?: string } & Asset)
  | { type: 'time' | 'duration'; seconds: bigint }
  // `figure` is the number that a text words.
  | { type: 'text' | 'bytes'; text: string; figure?: bigint }
  /** A tuple or a list. */
  | { type: 'group'; fields: Field[] }
  /** Stands for what the inner calls do, in their own words. */
  | { type: 'calls' }

export type Phrase = (string | Value)[]
export type Field = [label: string, value: Value]

export type Payment = Asset & { from: Address; to: Address; amount: bigint }

/** A right over another contract. With `code`, the party is the contract whose code it will run. */
export type Handover = { party: Address; over: Address; right: 'ownership' | 'role' | 'code' | 'votes' }

export type Role =
  | ({ role: 'payment' } & Payment)
  /** Gets what the account pays for or is owed: proceeds, shares, an order's takings. */
  | { role: 'proceeds'; party: Address }
  | { role: 'spender'; grant: Grant; amount: bigint }
  | ({ role: 'control' } & Handover)
  /** Takes a share of this asset, which the bytes hold to a usual fee. `isWrapped` marks the chain's wrapped coin. */
  | { role: 'fee'; party: Address; token?: Address; isWrapped?: boolean }
  /** May spend from the account by itself, as a person with a budget does. */
  | { role: 'budget'; party: Address; token?: Address }
  /** Is named as one who may act for the account in some way that the reading does not know. */
  | { role: 'mandate'; party: Address }
  /** Anyone can take this asset through the contract `party`, and give nothing for it. */
  | { role: 'unclaimed'; party: Address; token?: Address }
  /** The contract `party` acts on something that the bytes only stand for. `what` follows "Shards cannot see". */
  | { role: 'unseen'; party: Address; what: string }

/** `account` makes the call. `isLater` marks one that is only scheduled or proposed now. */
export type InnerCall = { call: Call; account: Address; isSafe?: boolean; isLater?: boolean }

export type Reading = {
  sentence: Phrase
  fields: Field[]
  roles?: Role[]
  calls?: InnerCall[]
  /** Parts that are no calls, such as a router's commands. They are only shown: `roles` and `calls` are those of the whole. */
  steps?: Pick<Reading, 'sentence' | 'fields' | 'steps'>[]
  /** Replaces the reader's own. */
  source?: string
  /** It knows only the names of the function and its arguments, and not what they mean. */
  isOnlyNamed?: boolean
}

/** What a reader may ask of the chain. An answer that is not there yet is fetched, and the bytes are read again. */
export type Lookups = {
  chainId: number
  tokenAt(address: Address): TokenFacts | undefined
  /** The address that a getter with no arguments returns, such as a vault's `asset`. */
  addressFrom(contract: Address, getter: string): Address | undefined
}

/** `account` makes the call or signs the data. */
export type Scene = Lookups & { account: Address }

export type Reader = {
  /** Whose word the reading is. The review names it. */
  source: string
  /** 'opaque' is for bytes that hold further calls, and are too malformed to open. */
  readCall?(call: Call, scene: Scene): (Reading & { isOdd?: boolean }) | 'opaque' | undefined
  readTypedData?(typedData: TypedData, scene: Scene): Reading | undefined
}

export const party = (address: Address): Value => ({ type: 'party', address })
export const amountOf = (token: Address | undefined, amount: bigint): Value => ({
  type: 'amount',
  token,
  amount,
})
export const time = (seconds: bigint | number): Value => ({ type: 'time', seconds: BigInt(seconds) })
export const duration = (seconds: bigint | number): Value => ({ type: 'duration', seconds: BigInt(seconds) })
export const text = (shown: string | bigint | number): Value => ({ type: 'text', text: String(shown) })
export const bytes = (data: string): Value => ({ type: 'bytes', text: data })
export const innerCalls: Value = { type: 'calls' }

/** A template for a sentence, whose values are put into words once names and tokens are known. */
export const say = (words: TemplateStringsArray, ...values: (Phrase | Phrase[number])[]): Phrase =>
  words.flatMap((part, index) => [part, values[index] ?? []].flat())

/** Says who gets the proceeds, unless it is the account itself. */
export const forWhom = (receiver: Address, account: Address): Phrase =>
  receiver === account ? [] : say`, for ${party(receiver)}`
