import { syncQueue } from '../backends/syncQueue'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { syncSafe } from './syncSafe'

/** One look at the chain and the backend, for when nobody waits on the answer. It never rejects. */
export async function pollSafe(engine: Engine, id: string): Promise<void> {
  await Promise.all([
    // The Safe's screens show these two, and the next look tries again.
    syncSafe(engine, { id }).catch(carryOn(engine, 'Reading a Safe', 'node-unreachable', 'rate-limited')),
    syncQueue(engine, { id, isPolling: true }).catch(carryOn(engine, 'Reading the queue')),
  ])
}
