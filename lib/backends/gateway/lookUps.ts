// What the gateway alone can tell. All of it is a hint.

import type { Address } from 'viem'
import * as z from 'zod/mini'
import { parseReply } from '../../core/replies'
import { address, chainId, orElse, uint } from '../../core/schemas'
import type { App, SafeNotes, ServedChain } from '../../domain/backend'
import type { Delegate } from '../../domain/delegates'
import type { AddedSafe } from '../../domain/safes'
import type { Call } from '../../safe/transactions'
import { findDelegates } from '../delegates'
import { readPage, readPages } from '../pages'
import { optional, readEach } from '../replies'
import { readApps } from './replies'
import { type Gateway, orOlder } from './routes'

const subject = "The gateway's reply"

export async function getCurrencies(gateway: Gateway): Promise<string[]> {
  return parseReply(z.array(z.string()), await gateway('/v1/balances/supported-fiat-codes'), subject)
    .map((code) => code.toLowerCase())
    .filter((code) => /^[a-z]{2,8}$/.test(code))
}

/** With no `clientUrl` the gateway lists every app, each with its access policy. */
export const getApps = async (gateway: Gateway): Promise<App[]> =>
  readApps(await gateway('/v1/chains/{chainId}/safe-apps'))

const chainSchema = z.object({
  chainId,
  chainName: z.string(),
  features: orElse(z.array(z.string()), [] as string[]),
  recommendedMasterCopyVersion: optional(z.string()),
})

export async function getChains(gateway: Gateway): Promise<ServedChain[]> {
  return readEach(
    chainSchema,
    await readPages(async (cursor) => readPage(await gateway('/v1/chains', { query: { cursor } }), 'cursor')),
  )
}

export const getDelegates = (gateway: Gateway, safe: AddedSafe): Promise<Delegate[]> =>
  findDelegates(safe, (filter) =>
    readPages(async (cursor) => {
      const request = { query: { ...filter, cursor } }
      const reply = await orOlder(gateway('/v2/chains/{chainId}/delegates', request), () =>
        gateway('/v1/chains/{chainId}/delegates', request),
      )
      return readPage(reply, 'cursor')
    }),
  )

export async function getSafeNotes(gateway: Gateway, safe: Address): Promise<SafeNotes> {
  const [info, chain, singletons] = await Promise.all([
    gateway('/v1/chains/{chainId}/safes/{address}', { path: { address: safe } }),
    gateway('/v1/chains/{chainId}'),
    gateway('/v1/chains/{chainId}/about/master-copies'),
  ])
  const { nonce, implementationVersionState } = parseReply(
    z.object({ nonce: uint, implementationVersionState: orElse(z.string(), 'UNKNOWN') }),
    info,
    subject,
  )
  return {
    indexedNonce: nonce,
    versionState: implementationVersionState,
    recommendedVersion: parseReply(chainSchema, chain, subject).recommendedMasterCopyVersion,
    singletons: readEach(z.object({ address }), parseReply(z.array(z.unknown()), singletons, subject)).map(
      (singleton) => singleton.address,
    ),
  }
}

export const getDetails = (gateway: Gateway, id: string): Promise<unknown> =>
  gateway('/v1/chains/{chainId}/transactions/{transactionId}', { path: { transactionId: id } })

export async function getSafeTxGas(
  gateway: Gateway,
  safe: Address,
  { to, value, data, operation }: Call,
): Promise<bigint> {
  const body = { to, value: value.toString(), data, operation }
  const reply = await gateway('/v2/chains/{chainId}/safes/{safe_address}/multisig-transactions/estimations', {
    method: 'POST',
    path: { safe_address: safe },
    body,
  })
  return parseReply(z.object({ safeTxGas: uint }), reply, subject).safeTxGas
}

const decodedSchema = z.object({
  method: z.string(),
  parameters: optional(z.array(z.object({ name: z.string(), type: z.string() }))),
})

/** The function's signature alone. Its values are read from the bytes, here. */
export async function getSignature(gateway: Gateway, { to, data }: Call): Promise<string> {
  const { method, parameters = [] } = parseReply(
    decodedSchema,
    await gateway('/v1/chains/{chainId}/data-decoder', { method: 'POST', body: { data, to } }),
    subject,
  )
  return `function ${method}(${parameters.map(({ name, type }) => `${type} ${name}`.trim()).join(', ')})`
}
