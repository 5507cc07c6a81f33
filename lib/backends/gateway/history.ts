import * as z from 'zod/mini'
import { asRecord, asText, lookUp } from '../../core/json'
import { address, hash, orElse, uint } from '../../core/schemas'
import { count } from '../../core/text'
import type { HistoryEntry, HistoryEvent } from '../../domain/backend'
import { readNoteField } from '../../formats/origin'
import { fieldsOf, unreadableEntry } from '../fields'
import { decimals, optional } from '../replies'
import { party } from './replies'

const transferSchema = z.object({
  sender: party,
  recipient: party,
  direction: z.catch(z.enum(['INCOMING', 'OUTGOING', 'UNKNOWN']), 'UNKNOWN'),
  transferInfo: z.discriminatedUnion('type', [
    z.object({ type: z.literal('NATIVE_COIN'), value: uint }),
    z.object({
      type: z.literal('ERC20'),
      tokenAddress: address,
      value: uint,
      tokenSymbol: optional(z.string()),
      decimals: optional(decimals),
      trusted: optional(z.boolean()),
      imitation: optional(z.boolean()),
    }),
    z.object({
      type: z.literal('ERC721'),
      tokenAddress: address,
      tokenId: uint,
      trusted: optional(z.boolean()),
      tokenSymbol: optional(z.string()),
    }),
  ]),
})

export const summarySchema = z.object({
  id: z.string(),
  timestamp: optional(z.number()),
  txStatus: orElse(z.string(), 'UNKNOWN'),
  txHash: optional(hash),
  txInfo: z.record(z.string(), z.unknown()),
  executionInfo: optional(
    z.object({
      nonce: optional(uint),
      confirmationsSubmitted: optional(z.number()),
      address: optional(party),
    }),
  ),
  note: z.optional(z.unknown()),
  safeAppInfo: optional(z.object({ url: optional(z.string()) })),
})

const settingTitles: Record<string, string> = {
  SET_FALLBACK_HANDLER: 'Set the fallback handler',
  ADD_OWNER: 'Add an owner',
  REMOVE_OWNER: 'Remove an owner',
  SWAP_OWNER: 'Replace an owner',
  CHANGE_THRESHOLD: 'Change the threshold',
  CHANGE_IMPLEMENTATION: "Change the Safe's code",
  CHANGE_MASTER_COPY: "Change the Safe's code",
  ENABLE_MODULE: 'Enable a module',
  DISABLE_MODULE: 'Disable a module',
  SET_GUARD: 'Set the guard',
  DELETE_GUARD: 'Remove the guard',
}

function titleOf(info: Record<string, unknown>): string {
  switch (info.type) {
    case 'Creation':
      return 'Safe created'
    case 'SettingsChange':
      return lookUp(settingTitles, asText(asRecord(info.settingsInfo).type)) ?? 'Change a setting'
    case 'Custom':
      if (info.isCancellation) return 'On-chain rejection'
      if (typeof info.actionCount === 'number') return `Batch of ${count(info.actionCount, 'call')}`
      return info.methodName ? `Call ${asText(info.methodName)}` : 'Contract call'
    default:
      return asText(info.type ?? 'Unknown kind').replace(
        /(?<=[a-z])[A-Z]/g,
        (letter) => ` ${letter.toLowerCase()}`,
      )
  }
}

function eventOf(info: Record<string, unknown>): HistoryEvent {
  const transfer = transferSchema.safeParse(info).data
  if (!transfer) {
    const target = info.type === 'Custom' && !info.isCancellation ? party.safeParse(info.to).data : undefined
    return {
      kind: 'other',
      title: titleOf(info),
      fields: fieldsOf(info),
      target,
      isBatch: typeof info.actionCount === 'number',
    }
  }
  const { sender: from, recipient: to, direction, transferInfo: asset } = transfer
  const common = { kind: 'transfer', direction, from, to } as const
  if (asset.type === 'NATIVE_COIN') return { ...common, amount: asset.value }
  const token = { ...common, token: asset.tokenAddress, symbol: asset.tokenSymbol, isListed: asset.trusted }
  return asset.type === 'ERC721'
    ? { ...token, tokenId: asset.tokenId }
    : { ...token, amount: asset.value, decimals: asset.decimals, isImitation: asset.imitation }
}

export const hashInId = (id: string): `0x${string}` | undefined =>
  id.startsWith('multisig_') ? hash.safeParse(id.split('_')[2]).data : undefined

/** Labels are dropped, since the screen makes its own in the user's time zone. */
export function readHistoryItems(items: readonly unknown[], page = ''): HistoryEntry[] {
  return items.flatMap((item, index): HistoryEntry[] => {
    if (['DATE_LABEL', 'LABEL', 'CONFLICT_HEADER'].includes(asText(asRecord(item).type))) return []
    const summary = summarySchema.safeParse(asRecord(item).transaction).data
    if (!summary) return [unreadableEntry(item, page, index)]
    const { id, timestamp, txStatus: status, txHash, txInfo, executionInfo, safeAppInfo } = summary
    return [
      {
        id,
        timestamp,
        status,
        txHash,
        safeTxHash: hashInId(id),
        what: eventOf(txInfo),
        nonce: executionInfo?.nonce,
        module: executionInfo?.address,
        app: safeAppInfo?.url,
        note: readNoteField(summary.note).note,
      },
    ]
  })
}
