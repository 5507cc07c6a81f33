// The real use cases in Node, on storage in memory, against a real chain and a wallet behind JSON-RPC.
import 'fake-indexeddb/auto'
import { afterAll, beforeAll, onTestFinished } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { randomId } from '../../lib/core/ids'
import { handleCall } from '../../lib/provider/handleCall'
import { readRegistryFile } from '../../lib/safe/descriptors/registry'
import { clefSigner } from '../../lib/signers/clef'
import { jsonRpcSigner } from '../../lib/signers/jsonRpc'
import { indexedDbArchive } from '../../lib/storage/archive'
import { createCache } from '../../lib/storage/cache'
import { openStore } from '../../lib/storage/store'
import { createEngine } from '../../lib/wallet/createEngine'
import { propose } from '../../lib/wallet/proposals/propose'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { draftRequest, readDraftFacts } from '../../lib/wallet/requests/draftRequest'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { connectSite, siteOf } from '../../lib/wallet/sites/sites'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { startService } from '../../sandbox/backend/service'
import { alice, type Chain, owners, type SafeOptions, startChain } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { memoryArea } from '../support/memoryArea'
import { startNodeProxy } from '../support/nodeProxy'

export const origin = 'https://dapp.test'

/** One chain for the whole test file. */
export function useChain(id?: number): Chain {
  const chain = {} as Chain
  beforeAll(async () => void Object.assign(chain, await startChain(id)))
  afterAll(() => chain.close())
  return chain
}

export async function closing<T extends { close(): unknown }>(resource: Promise<T>) {
  const opened = await resource
  onTestFinished(async () => void (await opened.close()))
  return opened
}

export async function pauseMining(chain: Chain) {
  await chain.client.setAutomine(false)
  onTestFinished(() => chain.client.setAutomine(true))
}

export const newArchive = () => indexedDbArchive(randomId())

export async function openEngine(
  local = memoryArea(),
  session = memoryArea(),
  cacheStore = new Map(),
  archive = newArchive(),
) {
  return createEngine(await openStore(local, session, archive), {
    builtInProjectId: '',
    origin: 'chrome-extension://shards',
    readRegistry: readRegistryFile,
    show: async () => {},
    cache: createCache({
      get: async (key) => cacheStore.get(key),
      set: async (key, value) => void cacheStore.set(key, value),
    }),
    bridge: () => ({ request: () => Promise.reject(new Error('There is no browser here.')) }),
    signerOf: (transport: any) =>
      transport.isClef ? clefSigner(jsonRpcSigner(transport.url)) : jsonRpcSigner(transport.url),
  })
}

export async function until<T>(read: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (
    const start = Date.now();
    Date.now() - start < 20_000;
    await new Promise((resolve) => setTimeout(resolve, 2))
  ) {
    const value = await read()
    if (value) return value
  }
  throw new Error(`Still nothing from ${read}`)
}

type Options = SafeOptions & {
  safe?: `0x${string}`
  chain?: object
  settings?: object
  held?: `0x${string}`[]
}

export async function setUp(chain: Chain, options: Options = {}) {
  const [safe, node, holder] = await Promise.all([
    options.safe ?? chain.createSafe(options),
    closing(startNodeProxy(chain.url)),
    closing(startKeyHolder({ [chain.id]: chain.url }, options.held ?? owners)),
  ])
  const storage = [memoryArea(), memoryArea(), new Map(), newArchive()] as const
  const engine = await openEngine(...storage)
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  await engine.store.chains.put(chainSettings(chain.id, node.url, options.chain) as any)
  await saveSettings(engine, { gatewayUrl: 'http://127.0.0.1:9', ...options.settings })
  const { id: safeId } = await addSafe(engine, { chainId: chain.id, safe, name: 'Treasury' })
  await connectWallet(engine, { wallet: 'rpc', url: holder.url })
  await connectSite(engine, { origin, safe: safeId })

  const world = {
    engine,
    storage,
    safe,
    safeId,
    node,
    holder,
    signer: (account = alice) => ({ connection: `rpc:${holder.url}`, account }),

    /** A provider call from the site. An error comes back as a value. */
    call: (method: string, params?: unknown, from = origin, id = randomId()): Promise<any> =>
      handleCall(
        {
          engine: world.engine,
          id,
          asker: { via: 'dapp', origin: from },
          site: () => siteOf(world.engine, from),
        },
        JSON.stringify({ method, params }),
      ).catch(({ code, message, data }) => ({ code, message, data })),

    nextRequest: () =>
      until(() => world.engine.store.requests.all().find(({ state }) => state.step === 'review')),

    /** The full review of the request that waits. */
    async reviewRequest(choices = {}) {
      const { id: request } = await world.nextRequest()
      const facts = await readDraftFacts(world.engine, { request })
      const draft = draftRequest(world.engine, { request, choices, facts })
      return {
        request,
        ...draft,
        ...(await reviewSignable(world.engine, { ...draft, request, depth: 'checks' })),
      }
    },

    /** Does what the review screen does with the request that waits. Returns the proposal's id. */
    async approve(kind: 'sign' | 'execute' | 'keep' = 'sign', changes = {}, account = alice) {
      const { id } = await world.nextRequest()
      const signable: any = structuredClone(draftRequest(world.engine, { request: id, choices: {} }).signable)
      Object.assign(signable.payload.transaction ?? {}, changes)
      return propose(world.engine, {
        request: id,
        signable,
        action: { kind, signer: world.signer(account) },
      })
    },

    /** Proposes calls of the user's own, signed by the first owner. */
    async propose(calls: any[], changes = {}) {
      await requestOwn(world.engine, { kind: 'transaction', safe: safeId, calls, reply: 'id' })
      return world.approve('sign', changes)
    },

    proposal: (id: string): any => world.engine.store.proposals.get(id),
  }
  return world
}

/** Two owners' wallets on one Safe, with a gateway and a service of their own. */
export async function setUpTeam(chain: Chain, backend: string, settings = {}, safe: SafeOptions = {}) {
  const ledger = createLedger(chain)
  const [gateway, service] = await Promise.all([closing(startGateway(ledger)), closing(startService(ledger))])
  const options = {
    chain: { backend, serviceUrl: `${service.url}/api` },
    settings: { gatewayUrl: gateway.url, ...settings },
  }
  const first = await setUp(chain, { ...options, ...safe })
  return { first, second: await setUp(chain, { ...options, safe: first.safe }), gateway, service, ledger }
}
