import { zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { readFiat } from '../../core/fiat'
import { asRecord, asText, isRecord } from '../../core/json'
import { parseReply } from '../../core/replies'
import { address, chainId, hash, hex, orElse, uint, webUrl } from '../../core/schemas'
import { readOrigin } from '../../core/sites'
import type { App, Balances, Collectible, Holding } from '../../domain/backend'
import { readNoteField, readOriginField } from '../../formats/origin'
import type { Call } from '../../safe/transactions'
import type { Listed } from '../backend'
import { decimals, optional, readEach, readListedMessage } from '../replies'

/** The gateway's `{ value, name, logoUri }`. Its names are dropped: anyone can get a contract named. */
export const party = z.pipe(
  z.object({ value: address }),
  z.transform(({ value }) => value),
)

const text = orElse(z.string(), '')

const balanceSchema = z.object({
  tokenInfo: z.object({ type: z.string(), address, decimals, symbol: text, name: text }),
  balance: uint,
  fiatConversion: text,
})

export function readBalances(reply: unknown): Balances {
  const { items } = parseReply(z.object({ items: z.array(z.unknown()) }), reply, "The gateway's reply")
  const holdings = readEach(balanceSchema, items).map(
    ({ tokenInfo: { type, address: token, ...facts }, balance, fiatConversion }): Holding => ({
      ...facts,
      token: type === 'NATIVE_TOKEN' || token === zeroAddress ? undefined : token,
      balance,
      price: readFiat(fiatConversion) || undefined,
    }),
  )
  return { holdings, unreadable: items.length - holdings.length }
}

const collectibleSchema = z.object({
  address,
  id: uint,
  tokenName: text,
  name: optional(z.string()),
  uri: optional(z.string()),
})

export const readCollectibles = (items: unknown[]): Collectible[] =>
  readEach(collectibleSchema, items).map(({ address: token, id, tokenName, name, uri }) => ({
    id: `${token}:${id}`,
    token,
    tokenId: id,
    collection: tokenName,
    name,
    uri,
  }))

const callSchema = z.pipe(
  z.object({ to: party, value: orElse(uint, 0n), hexData: orElse(hex, '0x'), operation: z.literal([0, 1]) }),
  z.transform(({ hexData: data, ...call }): Call => ({ ...call, data })),
)

/** The call in a transaction's details, which the history's summaries leave out. */
export const readCallOf = (details: unknown): Call =>
  parseReply(z.object({ txData: callSchema }), details, "The gateway's reply").txData

const detailsSchema = z.object({
  txData: callSchema,
  detailedExecutionInfo: z.object({
    nonce: uint,
    safeTxGas: uint,
    baseGas: uint,
    gasPrice: uint,
    gasToken: address,
    refundReceiver: party,
    submittedAt: optional(z.number()),
    confirmations: z.array(z.object({ signer: party, signature: optional(hex) })),
  }),
})

export function readListedTransaction(claimedHash: string, reply: unknown): Listed {
  const details = detailsSchema.safeParse(reply).data
  if (!details) return { claimedHash, signatures: [] }

  const { submittedAt, confirmations, ...fields } = details.detailedExecutionInfo
  const { safeAppInfo, detailedExecutionInfo } = asRecord(reply)
  const { site, note } = readNoteField(asRecord(reply).note)
  return {
    claimedHash,
    payload: { kind: 'transaction', transaction: { ...details.txData, ...fields } },
    signatures: confirmations.map(({ signer, signature }) => ({ owner: signer, data: signature })),
    createdAt: submittedAt,
    site: site ?? readOrigin(asRecord(safeAppInfo).url),
    note,
    proposer: party.safeParse(asRecord(detailedExecutionInfo).proposer).data,
    delegate: party.safeParse(asRecord(detailedExecutionInfo).proposedByDelegate).data,
  }
}

const messageSchema = z.object({
  messageHash: hash,
  message: z.unknown(),
  creationTimestamp: optional(z.number()),
  confirmations: z.array(z.object({ owner: party, signature: hex })),
})

export function readMessageItem(item: unknown): Listed {
  const parsed = messageSchema.safeParse(item).data
  const message = parsed && readListedMessage(parsed.message)
  if (!parsed || !message)
    return { claimedHash: asText(isRecord(item) && item.messageHash).slice(0, 66), signatures: [] }
  return {
    claimedHash: parsed.messageHash,
    payload: { kind: 'message', message },
    signatures: parsed.confirmations.map(({ owner, signature }) => ({ owner, data: signature })),
    createdAt: parsed.creationTimestamp,
    ...readOriginField(asRecord(item).origin),
    proposer: party.safeParse(asRecord(item).proposedBy).data,
  }
}

const appSchema = z.object({
  url: webUrl,
  name: z.string(),
  description: text,
  chainIds: z.array(chainId),
  tags: orElse(z.array(z.string()), [] as string[]),
  accessControl: z.object({ type: z.string(), value: optional(z.array(z.string())) }),
  socialProfiles: optional(z.array(z.object({ platform: z.string(), url: z.string() }))),
})

export const readApps = (reply: unknown): App[] =>
  readEach(appSchema, parseReply(z.array(z.unknown()), reply, "The gateway's reply")).map(
    ({ accessControl, socialProfiles = [], ...app }) => ({
      ...app,
      allowedParents: accessControl.type === 'NO_RESTRICTIONS' ? undefined : (accessControl.value ?? []),
      links: socialProfiles.map(({ platform, url }) => [platform, url]),
    }),
  )
