import { type Chain, mergeChains, nodeUrls } from '../core/chains'
import { CodedError, codes, failure } from '../core/errors'
import { createLock, type Lock } from '../core/locks'
import { texts } from '../core/texts'
import type { Node } from '../node/node'
import type { BridgeName } from '../protocol/bridge'
import type { Proposal } from '../protocol/proposals'
import type { AddedSafe } from '../protocol/safes'
import { defaultSettings, type Settings } from '../protocol/settings'
import type { Transport } from '../protocol/signers'
import { type SafeRef, safeIdOf } from '../safe/state'
import type { Provider } from '../signers/provider'
import type { Signer } from '../signers/signer'
import type { Cache } from '../storage/cache'
import type { Store } from '../storage/store'
import { openNode } from './openNode'

/** What the use cases need from the browser. Tests give their own. */
export type Platform = {
  /** A bare EIP-1193 provider is taken too. Use cases reach it through `signerAt`. */
  signerOf(transport: Transport): Signer | Provider
  /** Calls for a bridge page itself, such as finding wallets or pairing. */
  bridge(name: BridgeName): Provider
  builtInProjectId: string
  /** The extension's own. */
  origin: string
  /** Shows the user a route of the app host. */
  show(route: string): Promise<unknown>
  cache: Cache
}

/** The first argument of every use case. */
export type Wallet = Platform & { store: Store; lock: Lock; clients: Map<string, unknown> }

export const createWallet = (store: Store, platform: Platform): Wallet => ({
  ...platform,
  store,
  lock: createLock(),
  clients: new Map(),
})

/** One client for each key, so that what it learns of its server, such as a pause, lasts. */
export function once<T>({ clients }: Wallet, key: string, create: () => T): T {
  if (!clients.has(key)) clients.set(key, create())
  return clients.get(key) as T
}

export const settingsOf = ({ store }: Pick<Wallet, 'store'>): Settings =>
  store.settings.get('settings') ?? defaultSettings

export const chainsOf = ({ store }: Wallet): Chain[] => mergeChains(store.chains.all())

export const enabledChains = (wallet: Wallet): Chain[] => chainsOf(wallet).filter(({ enabled }) => enabled)

export function chainOf(wallet: Wallet, chainId: number): Chain {
  const chain = chainsOf(wallet).find(({ id }) => id === chainId)
  if (!chain) throw new CodedError(codes.unknownChain, texts.chainNotConfigured)
  if (!chain.enabled)
    throw new CodedError(codes.nodeUnreachable, `${chain.name} is turned off under Networks in the options.`)
  return chain
}

export function nodeOf(wallet: Wallet, chainId: number): Node {
  const chain = chainOf(wallet, chainId)
  const urls = nodeUrls(chain, settingsOf(wallet).nodeKey)
  return once(wallet, `node ${chainId} ${urls.join(' ')}`, () => openNode(wallet.store, chain, urls))
}

export function safeOf({ store }: Wallet, ref: SafeRef | string): AddedSafe {
  const safe = store.safes.get(typeof ref === 'string' ? ref : safeIdOf(ref))
  if (!safe) throw failure('not-possible', 'This Safe is not added to Shards.')
  return safe
}

export function proposalOf({ store }: Wallet, id: string): Proposal {
  const proposal = store.proposals.get(id)
  if (!proposal) throw failure('not-possible', 'This proposal is no longer in Shards.')
  return proposal
}
