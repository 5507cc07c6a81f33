// What Shards knows of a proposal, in the form that a screen and `inspect` show.
import type { Address, Hex } from 'viem'
import type { Simulation } from '../../safe/effects'
import type { Message } from '../../safe/messages'
import type { Comparison, Difference } from '../../safe/payoutDifferences'
import type { Risk } from '../../safe/risks/risk'

/** An address stands in full. `bytes` are shown in a monospace face. A tuple or a list has its parts in `fields`. */
export type ShownField = {
  label: string
  value: string
  type?: 'address' | 'bytes'
  fields?: ShownField[]
  /** What an address is known as, or what an amount is worth. */
  aside?: string
}

/** An exact amount with its unit. `token` is absent for the network's own. */
export type ShownAmount = { token?: Address; text: string; worth?: string }

/** The payments in one asset among calls that follow each other. A row's `number` is its call's, from 1. */
export type PaymentTable = {
  symbol: string
  rows: { number: number; to: Address; name?: string; amount: ShownAmount; memo?: string }[]
  total: ShownAmount
}

export type ShownPayee = { to: Address; name?: string; amount: string }

/** A new payee has no `before`, and one who is left out has no `now`. */
export type ShownDifference = {
  kind: Difference['kind']
  now?: ShownPayee
  before?: ShownPayee
  isWarning: boolean
}

/** A payout beside the last one like it. `doubt` says what could not be read. */
export type ShownComparison = {
  standing: Comparison['standing'] | 'pending'
  title: string
  summary?: string
  doubt?: string
  differences: ShownDifference[]
  /** Last time's payees who may be in another part of a split payout. */
  elsewhere: ShownPayee[]
}

export type ShownCall = {
  /** A sentence with formatted fields; a function's name and arguments; or bytes. */
  reading: 'words' | 'named' | 'raw'
  source: string
  text: string
  fields: ShownField[]
  calls: ShownCall[]
  /** Those of `calls` that are better read as tables. */
  tables?: PaymentTable[]
  /** The contract whose verified ABI could tell more. */
  unverified?: Address
}

export type ForecastLine = {
  text: string
  worth?: string
  tone?: 'in' | 'out' | 'quiet'
  /** Present if the line is a change of the account's balance. `isAsWritten` says that the calls name all who get it. */
  change?: { token?: Address; isAsWritten?: boolean }
  fields: ShownField[]
}

/** What a simulation found. `title` is absent for the transaction's own, and `basis` says what it was run on top of. */
export type Forecast = { title?: string; lines: ForecastLine[]; gaps: string[]; basis?: string }

export type Review = {
  headline: string
  /** One for each call of a batch, or one for a lone call or a message. */
  calls: ShownCall[]
  tables: PaymentTable[]
  /** The sums of its plain payments, from the bytes alone. `isAll` says that it does nothing else. */
  payments: { totals: ShownAmount[]; isAll: boolean }
  /** Present if it pays several people. */
  comparison?: ShownComparison
  risks: Risk[]
  /** What is signed, off the chain or on it. */
  message?: Message
  /** Whether `calls` tell all that the message's fields do. */
  isMessageRead: boolean
  /** Absent for a message, and while the node has not been asked. */
  simulation?: Simulation
  /** It calls a contract, and what that does could not be simulated. */
  isBlind: boolean
  forecasts: Forecast[]
  /** Whether a backend would refuse it for deploying a contract. */
  deploys: boolean
  /** Some token or getter that the words need is not known yet. */
  lacksWords: boolean
}

export const memoLabel = "Proposer's memo, not signed"

export const addressField = (label: string, address: Address): ShownField => ({
  label,
  value: address,
  type: 'address',
})
export const bytesField = (label: string, data: Hex | string): ShownField => ({
  label,
  value: data,
  type: 'bytes',
})
