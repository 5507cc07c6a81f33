import { systemClock } from '../core/clock'
import { createLock, createMutex } from '../core/locks'
import { createMemo } from '../core/memo'
import { followProposals } from '../domain/follow'
import { followSafes } from '../domain/watchdog/followSafes'
import type { Store } from '../storage/store'
import type { Engine, Platform } from './engine'
import { deliverSignatures } from './requests/deliverSignature'

export function createEngine(store: Store, { clock = systemClock, ...platform }: Platform): Engine {
  const engine: Engine = {
    readRegistry: async () => undefined,
    ...platform,
    clock,
    store,
    locks: {
      log: createMutex(),
      settling: createLock(),
      queueSync: createLock(),
      historyScan: createLock(),
      watchdog: createLock(),
      sharing: createLock(),
      delivery: createLock(),
      plan: createLock(),
      drafting: createLock(),
      recording: createLock(),
      signerEvents: createLock(),
    },
    clients: { node: createMemo(), server: createMemo(), budget: createMemo() },
    queuedDeliveries: new Set(),
    queueReadAt: new Map(),
  }
  store.addRule((edit) => followProposals(edit, clock.now()))
  store.addRule((edit) => followSafes(edit, engine.clock.now()))
  store.subscribeToCommits((changes) => {
    if (changes.some(({ table }) => table === 'proposals' || table === 'requests' || table === 'safes'))
      void deliverSignatures(engine)
  })
  return engine
}
