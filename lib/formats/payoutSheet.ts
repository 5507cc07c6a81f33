// A list of payouts, as it is read from a file and before its assets are known.
import type { Address } from 'viem'
import type { DecimalMark } from './numbers'
import type { Header, SkippedLine, TableRow } from './table'
import type { NumberKind } from './worksheet'

export type PayoutColumn = 'type' | 'token' | 'receiver' | 'amount' | 'id' | 'memo'

/** `to` is an address, or a name still to be resolved. `amount` is in whole tokens. `type` is null until the asset is known. */
export type Payout = {
  type: 'native' | 'erc20' | 'nft' | null
  token: Address | null
  to: string
  amount: string | null
  id: string | null
  /** Stands for the token, until the Safe's holdings tell which it is. */
  symbol?: string
  memo?: string
}

/** `number` marks an amount that a workbook holds as a number, and not as text. */
export type SheetRow = TableRow<PayoutColumn> & { number?: NumberKind }

/** `asset` is the token that the row names, in its own cell or as in "Total USDC". */
export type TotalRow = {
  line: number
  amount: string
  asset: string
  isSubtotal: boolean
  isNumber?: boolean
}

export type PayoutSheet = {
  rows: SheetRow[]
  skipped: SkippedLine[]
  /** The rows that the user has removed, each of which is also among the skipped lines. */
  removed?: SheetRow[]
  /** Each is also among the skipped lines. */
  totals?: TotalRow[]
  header: Header
  mark: DecimalMark | undefined
  /** Where no column names the asset, it is either taken to be the coin or left open. */
  asset: 'named' | 'assumed' | 'unknown'
  warnings: string[]
}

/** `network` is the short name that the receiver's address is marked with. */
export type ReadRow = { line: number; payout?: Payout; network?: string; problem?: string }
