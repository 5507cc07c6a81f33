import { builtInChains, type Chain } from '../lib/core/chains'
import { failure } from '../lib/core/errors'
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

/** An engine that keeps nothing, and has one chain with one node and no backend. */
export async function scratchEngine(id: number, url: URL, currency: Chain['currency']): Promise<Engine> {
  const engine = createEngine(await openStore(nowhere, nowhere), {
    signerOf: noBrowser,
    bridge: noBrowser,
    show: noBrowser,
    builtInProjectId: '',
    origin: '',
    cache: createCache({ get: async () => undefined, set: async () => {} }),
  })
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
