import type { Http } from '../backends/http'
import type { Budget } from '../backends/service/budget'
import { type Chain, copiedId, mergeChains, nodeUrls } from '../core/chains'
import type { Clock } from '../core/clock'
import { CodedError, codes, failure } from '../core/errors'
import type { Lock, Mutex } from '../core/locks'
import type { Memo } from '../core/memo'
import { texts } from '../core/texts'
import type { Proposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { defaultSettings, type Settings } from '../domain/settings'
import type { Transport } from '../domain/signers'
import type { Node } from '../node/node'
import type { BridgeName } from '../protocol/bridge'
import { type SafeRef, safeIdOf } from '../safe/state'
import type { Provider } from '../signers/provider'
import type { Signer } from '../signers/signer'
import type { Cache } from '../storage/cache'
import type { Store } from '../storage/store'
import { openNode } from './openNode'

/** What the use cases need from the browser. Tests give their own. */
export type Platform = {
  /** A bare EIP-1193 provider is taken too. Use cases reach it through `signerAt`. */
  signerOf(transport: Exclude<Transport, { kind: 'device' }>): Signer | Provider
  /** Calls for a bridge page itself, such as finding wallets or pairing. */
  bridge(name: BridgeName): Provider
  builtInProjectId: string
  /** The extension's own. */
  origin: string
  /** Shows the user a route of the app host. */
  show(route: string): Promise<unknown>
  cache: Cache
  /** A file of the packaged ERC-7730 registry, or nothing. */
  readRegistry?(path: string): Promise<unknown>
  clock?: Clock
}

type Locks = Record<'log', Mutex> &
  // For each Safe.
  Record<'settling' | 'queueSync' | 'historyScan' | 'watchdog', Lock> &
  // For each proposal, request, plan, connection and site.
  Record<'recording' | 'sharing' | 'delivery' | 'plan' | 'drafting' | 'signerEvents', Lock>

/** Shards without its screens: the first argument of every use case. "Wallet" always means an owner's own. */
export type Engine = Required<Platform> & {
  store: Store
  locks: Locks
  /** One client for each server, so that what it learns, such as a pause, lasts. */
  clients: { node: Memo<Node>; server: Memo<Http>; budget: Memo<Budget> }
  /** The requests whose signature waits for its turn to be checked with the Safe. */
  queuedDeliveries: Set<string>
  /** When each Safe's queue was last read from a backend. */
  queueReadAt: Map<string, number>
}

export const settingsOf = ({ store }: Pick<Engine, 'store'>): Settings =>
  store.settings.get('settings') ?? defaultSettings

export const chainsOf = ({ store }: Engine): Chain[] => mergeChains(store.chains.all())

export const enabledChains = (engine: Engine): Chain[] => chainsOf(engine).filter(({ enabled }) => enabled)

export const isRehearsal = ({ store }: Engine, chainId: number): boolean =>
  store.chains.get(chainId)?.rehearsal !== undefined

/** The enabled chains that a wallet may be told of. */
export const realChains = (engine: Engine): Chain[] =>
  enabledChains(engine).filter(({ rehearsal }) => !rehearsal)

export function copiedIdOf({ store }: Engine, chainId: number): number {
  const chain = store.chains.get(chainId)
  return chain ? copiedId(chain) : chainId
}

export function chainOf(engine: Engine, chainId: number): Chain {
  const chain = chainsOf(engine).find(({ id }) => id === chainId)
  if (!chain) throw new CodedError(codes.unknownChain, texts.chainNotConfigured)
  if (!chain.enabled)
    throw new CodedError(codes.nodeUnreachable, `${chain.name} is turned off under Networks in the options.`)
  return chain
}

export function nodeOf(engine: Engine, chainId: number): Node {
  const chain = chainOf(engine, chainId)
  const urls = nodeUrls(chain, settingsOf(engine).nodeKey)
  return engine.clients.node(`${chainId} ${urls.join(' ')}`, () => openNode(engine.store, chain, urls))
}

export function safeOf({ store }: Engine, ref: SafeRef | string): AddedSafe {
  const safe = store.safes.get(typeof ref === 'string' ? ref : safeIdOf(ref))
  if (!safe) throw failure('not-possible', 'This Safe is not added to Shards.')
  return safe
}

export function proposalOf({ store }: Engine, id: string): Proposal {
  const proposal = store.proposals.get(id)
  if (!proposal) throw failure('not-possible', 'This proposal is no longer in Shards.')
  return proposal
}
