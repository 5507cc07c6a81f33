// A device needs a picker or a camera, which the worker lacks. So the worker stores what it wants signed, and a page asks.
import { type Hex, hashMessage, keccak256 } from 'viem'
import * as z from 'zod/mini'
import { address, chainId, hash, hex } from '../core/schemas'
import { typedDataHashes, typedDataSchema } from '../safe/typedData'

export const deviceKinds = ['ledger', 'trezor', 'qr'] as const

export type DeviceKind = (typeof deviceKinds)[number]

/** Those that are plugged in. */
export type WiredKind = Exclude<DeviceKind, 'qr'>

export const isDeviceKind = (text: string): text is DeviceKind => deviceKinds.some((kind) => kind === text)

export const deviceAccountSchema = z.object({
  device: z.enum(deviceKinds),
  account: address,
  path: z.string().check(z.regex(/^m(\/\d{1,10}'?){1,10}$/)),
  /** Of the master key. An air-gapped device refuses a request that names another. */
  fingerprint: z.optional(hex),
})

export type DeviceAccount = z.infer<typeof deviceAccountSchema>

const askSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('typed-data'), typedData: typedDataSchema }),
  z.object({ kind: z.literal('message'), bytes: hex }),
  z.object({ kind: z.literal('transaction'), unsigned: hex }),
])

export type DeviceAsk = z.infer<typeof askSchema>

/** The one request that a device has. It outlives the worker, so an answer is not lost with it. */
export const deviceCallSchema = z.object({
  id: z.literal('device'),
  call: z.string(),
  name: z.string(),
  signer: deviceAccountSchema,
  ask: askSchema,
  /** The page that speaks to the device. */
  page: z.optional(z.string()),
  signature: z.optional(hex),
})

export type DeviceCall = z.infer<typeof deviceCallSchema>

export const isUnanswered = (call: DeviceCall | undefined): call is DeviceCall =>
  call !== undefined && call.signature === undefined

export function digestOfAsk(ask: DeviceAsk): Hex {
  if (ask.kind === 'typed-data') return typedDataHashes(ask.typedData).hash
  return ask.kind === 'message' ? hashMessage({ raw: ask.bytes }) : keccak256(ask.unsigned)
}

/** @deprecated Import these from `./transactionTerms`. */
export { type Terms, termsOf } from './transactionTerms'

/** What Shards itself has broadcast, under the id of its tracked transaction. It is kept to speed up or cancel that. */
export const broadcastSchema = z.object({
  id: z.string(),
  chainId,
  connection: z.string(),
  signed: hex,
  /** The last transaction that was sent in its place. */
  successor: z.optional(z.object({ signed: hex, hash, isCancellation: z.boolean() })),
  at: z.number(),
})

export type Broadcast = z.infer<typeof broadcastSchema>
