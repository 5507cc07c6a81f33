import { builtInChains, type Chain } from '../lib/core/chains'
import { failure } from '../lib/core/errors'
import { readRegistryFile } from '../lib/safe/descriptors/registry'
import type { Area } from '../lib/storage/area'
import { createCache } from '../lib/storage/cache'
import { openStore } from '../lib/storage/store'
import { createEngine } from '../lib/wallet/createEngine'
import type { Engine } from '../lib/wallet/engine'

// The store and the cache hold their rows in memory anyway.
const nowhere: Area = { get: async () => ({}), set: async () => {}, remove: async () => {} }

function noBrowser(): never {
  throw failure('unsupported', 'The command has no wallet and no screen.')
}

/** An engine with no wallet, no screen and no cache. It keeps what it stores in `local`. */
export const openHeadless = async (local: Area = nowhere): Promise<Engine> =>
  createEngine(await openStore(local, nowhere), {
    signerOf: noBrowser,
    bridge: noBrowser,
    show: noBrowser,
    builtInProjectId: '',
    origin: '',
    readRegistry: readRegistryFile,
    cache: createCache({ get: async () => undefined, set: async () => {} }),
  })

/** An engine that keeps nothing, and has one chain with one node and no backend. */
export async function scratchEngine(id: number, url: URL, currency: Chain['currency']): Promise<Engine> {
  const engine = await openHeadless()
  const { chains } = engine.store
  for (const builtIn of builtInChains) await chains.put({ ...builtIn, enabled: false })
  await chains.put({
    id,
    name: `chain ${id}`,
    shortName: String(id),
    currency,
    rpcUrls: [url.href],
    enabled: true,
    backend: 'none',
  })
  return engine
}
