import { type Address, zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { asRecord, asText } from '../../core/json'
import { address, hash, hex, orElse, uint } from '../../core/schemas'
import type { HistoryEntry } from '../../domain/backend'
import { readOriginField } from '../../formats/origin'
import type { Listed } from '../backend'
import { unreadableEntry } from '../fields'
import { decimals, optional, readEach, readListedMessage } from '../replies'

const date = optional(
  z.pipe(
    z.string(),
    z.transform((text) => Date.parse(text) || undefined),
  ),
)
const confirmations = optional(z.array(z.object({ owner: address, signature: optional(hex) })))
const callFields = { to: address, value: uint, data: orElse(hex, '0x'), operation: z.literal([0, 1]) }

const transactionSchema = z.object({
  ...callFields,
  safeTxGas: uint,
  baseGas: uint,
  gasPrice: uint,
  gasToken: orElse(address, zeroAddress),
  refundReceiver: orElse(address, zeroAddress),
  nonce: uint,
})

const listingSchema = z.object({ confirmations, submissionDate: date, created: date })

function listing(item: unknown, claimedHash: unknown, payload: Listed['payload']): Listed {
  const extra = listingSchema.safeParse(item).data
  const signatures = (extra?.confirmations ?? []).map(({ owner, signature }) => ({ owner, data: signature }))
  return {
    claimedHash: asText(claimedHash).slice(0, 66).toLowerCase(),
    payload: extra && payload,
    signatures,
    createdAt: extra?.submissionDate ?? extra?.created,
    ...readOriginField(asRecord(item).origin),
    proposer: address.safeParse(asRecord(item).proposer ?? asRecord(item).proposedBy).data,
    delegate: address.safeParse(asRecord(item).proposedByDelegate).data,
  }
}

export function readTransaction(item: unknown): Listed {
  const transaction = transactionSchema.safeParse(item).data
  return listing(item, asRecord(item).safeTxHash, transaction && { kind: 'transaction', transaction })
}

export function readMessage(item: unknown): Listed {
  const message = readListedMessage(asRecord(item).message)
  return listing(item, asRecord(item).messageHash, message && { kind: 'message', message })
}

const executedSchema = z.object({
  ...callFields,
  nonce: optional(uint),
  safeTxHash: optional(hash),
  module: optional(address),
  moduleTransactionId: optional(z.string()),
  transactionHash: hash,
  executionDate: date,
  isSuccessful: optional(z.boolean()),
})

const transferSchema = z.object({
  transferId: z.string(),
  from: address,
  to: address,
  value: optional(uint),
  tokenId: optional(uint),
  tokenAddress: optional(address),
  tokenInfo: optional(
    z.object({ symbol: optional(z.string()), decimals: optional(decimals), trusted: optional(z.boolean()) }),
  ),
  transactionHash: hash,
  executionDate: date,
})

export function readTransfers(items: unknown[], safe: Address): HistoryEntry[] {
  return readEach(transferSchema, items).map(
    ({ transferId, from, to, value, tokenId, tokenAddress, tokenInfo, transactionHash, executionDate }) => ({
      id: `transfer_${transferId}`,
      timestamp: executionDate,
      status: 'SUCCESS',
      txHash: transactionHash,
      what: {
        kind: 'transfer',
        direction: to === safe ? 'INCOMING' : 'OUTGOING',
        from,
        to,
        token: tokenAddress,
        symbol: tokenInfo?.symbol,
        decimals: tokenInfo?.decimals,
        isListed: tokenAddress && tokenInfo?.trusted === true,
        ...(tokenId === undefined ? { amount: value } : { tokenId }),
      },
    }),
  )
}

export function readActivity(items: unknown[], safe: Address, page = ''): HistoryEntry[] {
  return items.flatMap((item, index): HistoryEntry[] => {
    const transfers: unknown[] = [asRecord(item).transfers ?? []].flat()
    if (asRecord(item).txType === 'ETHEREUM_TRANSACTION') return readTransfers(transfers, safe)
    const executed = executedSchema.safeParse(item).data
    if (!executed) return [unreadableEntry(item, page, index)]
    const {
      nonce,
      safeTxHash,
      module,
      moduleTransactionId,
      transactionHash: txHash,
      executionDate: timestamp,
      isSuccessful,
      ...call
    } = executed
    const own: HistoryEntry = {
      id: safeTxHash ?? moduleTransactionId ?? txHash,
      timestamp,
      status: isSuccessful === false ? 'FAILED' : 'SUCCESS',
      what: { kind: 'call', call },
      nonce,
      module,
      txHash,
      safeTxHash,
      note: readOriginField(asRecord(item).origin).note,
    }
    return [own, ...readTransfers(transfers, safe)]
  })
}
