// The gateway's replies, as its SDK types them.
import type * as Sdk from '@safe-global/safe-gateway-typescript-sdk'

/** As the server sends it: an enum is its value, and an optional field may be null. */
type Sent<T> = T extends string
  ? `${T}`
  : T extends number
    ? number
    : T extends (infer Item)[]
      ? Sent<Item>[]
      : T extends object
        ? { [Key in keyof T]: Sent<T[Key]> | (undefined extends T[Key] ? null : never) }
        : T

export type Party = Sent<Sdk.AddressEx>
export type DataDecoded = Sent<Sdk.DataDecoded>
export type SettingsInfo = Sent<Sdk.SettingsInfo>
export type TransferInfo = Sent<Sdk.TransferInfo>
export type Transfer = Sent<Sdk.Transfer>
export type TransactionInfo = Sent<Sdk.TransactionInfo>
export type Summary = Sent<Sdk.TransactionSummary> & { note?: string | null }
export type ListItem = Sent<Sdk.TransactionListItem>
export type ConflictType = Sent<Sdk.ConflictType>
export type Balances = Sent<Sdk.SafeBalanceResponse>
export type Estimation = Sent<Sdk.SafeTransactionEstimation>
export type Page<T> = { count: number; next: string | null; previous: null; results: T[] }

// Where the server's OpenAPI document and the SDK disagree, these follow the document.
export type Message = Sent<Omit<Sdk.SafeMessage, 'type' | 'message'>> & {
  message: string | object
  origin: string | null
}
export type Details = Sent<Omit<Sdk.TransactionDetails, 'txData' | 'detailedExecutionInfo' | 'note'>> & {
  note: string | null
  txData: Sent<Omit<Sdk.TransactionData, 'trustedDelegateCallTarget'>> | null
  detailedExecutionInfo: Sent<
    Omit<Sdk.MultisigExecutionDetails, 'proposedByDelegate'> & {
      fee: string
      payment: string
      proposedByDelegate?: Sdk.AddressEx
    }
  > | null
}
