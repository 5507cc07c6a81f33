import type { Address } from 'viem'
import * as z from 'zod/mini'
import { unannouncedWallet } from '../core/constants'
import { unique } from '../core/lists'
import { address, chainId, hash, orElse, uint, webUrl } from '../core/schemas'
import { deviceAccountSchema, deviceKinds } from './devices'
import { errorSchema } from './requests'

export const transportSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rpc'), url: webUrl, isClef: z.optional(z.boolean()) }),
  z.object({ kind: z.literal('port'), extensionId: z.string() }),
  z.object({ kind: z.literal('tab'), rdns: z.string() }),
  z.object({ kind: z.literal('walletconnect'), topic: z.string() }),
  z.extend(deviceAccountSchema, { kind: z.literal('device') }),
])

export type Transport = z.infer<typeof transportSchema>

export function connectionIdOf(transport: Transport): string {
  switch (transport.kind) {
    case 'rpc':
      return `rpc:${transport.url}`
    case 'port':
      return `port:${transport.extensionId}`
    case 'tab':
      return `tab:${transport.rdns}`
    case 'walletconnect':
      return `walletconnect:${transport.topic}`
    case 'device':
      return `${transport.device}:${transport.account}`
  }
}

export const walletIds = [
  'browser',
  'safe',
  'rainbow',
  'coinbase',
  'metaMask',
  'walletConnect',
  'brave',
  'rpc',
  ...deviceKinds,
] as const

export type WalletId = (typeof walletIds)[number]

/** The EIP-6963 names of the listed wallets that come as extensions. */
export const walletRdns: Partial<Record<WalletId, string>> = {
  rainbow: 'me.rainbow',
  coinbase: 'com.coinbase.wallet',
  metaMask: 'io.metamask',
  brave: 'com.brave.wallet',
}

const icon = z.catch(
  z.optional(z.string().check(z.startsWith('data:image/'), z.maxLength(200_000))),
  undefined,
)

/** A wallet that announced itself in the signer tab. Its id is its rdns. */
export const announcementSchema = z.object({
  id: z.string().check(z.maxLength(200)),
  name: z.string().check(z.maxLength(200)),
  icon,
})

export type Announcement = z.infer<typeof announcementSchema>

export const connectionSchema = z.object({
  id: z.string(),
  wallet: z.enum(walletIds),
  name: z.string(),
  icon,
  transport: transportSchema,
  /** The first is the active one. */
  accounts: z.array(address).check(z.minLength(1)),
  /** Clef does not say which chain it signs for. */
  chainId: z.optional(chainId),
  canSwitch: z.boolean(),
  status: z.enum(['connected', 'reconnecting', 'disconnected']),
  /** The account that passed "Verify your account". */
  verified: z.optional(address),
  /** The chains that a WalletConnect session was asked for. */
  requestedChains: z.optional(z.array(chainId)),
  connectedAt: z.number(),
})

export type Connection = z.infer<typeof connectionSchema>

/** Which entry of the connect dialog a connection belongs to: an announced wallet has one of its own. */
export function pickerEntryOf({ wallet, transport }: Pick<Connection, 'wallet' | 'transport'>): string {
  if (transport.kind !== 'tab' || transport.rdns === unannouncedWallet) return wallet
  return walletIds.find((id) => walletRdns[id] === transport.rdns) ?? transport.rdns
}

/** What a wallet can be waited for. The first three need no person. */
export const awaitables = [
  'page',
  'answer',
  'block',
  'connection',
  'unlock',
  'accounts',
  'network',
  'signature',
  'transaction',
  'token',
] as const

/** A run of calls to one wallet that the user set off. `about` is the id of a proposal, a connection or the pairing. */
export const exchangeSchema = z.object({
  id: z.string(),
  about: z.string(),
  name: z.string(),
  via: z.enum(['rpc', 'port', 'tab', 'walletconnect', 'device']),
  /** Absent while Shards is busy between two calls. */
  awaiting: z.optional(z.enum(awaitables)),
})

export type Exchange = z.infer<typeof exchangeSchema>

export const accountsOf = (connections: readonly Connection[]): Address[] =>
  unique(connections.flatMap(({ accounts }) => accounts))

/** The one attempt to connect a wallet. The worker holds it, so it outlives the page that began it. */
export const pairingSchema = z.object({
  id: z.literal('pairing'),
  attempt: z.string(),
  wallet: z.enum(walletIds),
  /** The announced wallet that the user picked, if any. */
  rdns: z.optional(z.string()),
  state: z.discriminatedUnion('step', [
    z.object({ step: z.literal('connecting'), transport: z.optional(transportSchema) }),
    z.object({ step: z.literal('scan'), uri: z.string() }),
    z.object({ step: z.literal('choose') }),
    z.object({ step: z.literal('failed'), error: errorSchema }),
  ]),
})

export type Pairing = z.infer<typeof pairingSchema>

/** "Verify your account" for the connection with this id. */
export const signInSchema = z.object({
  id: z.string(),
  step: z.enum(['preparing', 'idle', 'signing', 'verifying']),
  nonce: z.optional(z.string()),
  error: z.optional(z.string()),
})

export const trackedSchema = z.object({
  id: z.string(),
  chainId,
  from: address,
  hash,
  description: z.string(),
  confirmations: orElse(z.int(), 1),
  status: z.enum(['pending', 'confirmed', 'failed']),
  addedAt: z.number(),
  /** Learnt from the node while it is pending, to find whatever takes its place. */
  seen: z.optional(z.object({ nonce: uint, block: uint, fingerprint: hash, at: z.optional(z.number()) })),
  replacement: z.optional(z.object({ hash, reason: z.enum(['sped-up', 'cancelled']) })),
  /** The most that it pays for gas, and whether the network now asks for more. */
  fee: z.optional(z.object({ cap: uint, isTooLow: z.boolean() })),
  /** The Safe that it deploys, which is added to Shards once it is there. */
  creates: z.optional(z.object({ safe: address, name: z.string() })),
  /** The node has not had it for a long while, so it is no longer followed. */
  isDropped: z.optional(z.boolean()),
  /** Taken off the list by "Clear All", but still followed. */
  cleared: z.optional(z.boolean()),
})

export type Tracked = z.infer<typeof trackedSchema>

export const newTracked = (
  {
    confirmations = 1,
    ...fields
  }: Pick<Tracked, 'chainId' | 'from' | 'hash' | 'description'> & { confirmations?: number },
  addedAt: number,
): Tracked => ({
  ...fields,
  id: `${fields.chainId}:${fields.hash.toLowerCase()}`,
  confirmations,
  status: 'pending',
  addedAt,
})

export const signerEventSchema = z.discriminatedUnion('name', [
  z.object({ name: z.literal('accountsChanged'), value: z.array(address) }),
  z.object({ name: z.literal('chainChanged'), value: chainId }),
  z.object({ name: z.literal('disconnect') }),
])
