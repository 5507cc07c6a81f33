import { syncQueue } from '../backends/syncQueue'
import { carryOn } from '../diagnostics/log'
import type { Wallet } from '../wallet'
import { syncSafe } from './syncSafe'

/** One look at the chain and the backend, for when nobody waits on the answer. It never rejects. */
export async function pollSafe(wallet: Wallet, id: string): Promise<void> {
  await Promise.all([
    // The Safe's screens show these two, and the next look tries again.
    syncSafe(wallet, { id }).catch(carryOn(wallet, 'Reading a Safe', 'node-unreachable', 'rate-limited')),
    syncQueue(wallet, { id, isPolling: true }).catch(carryOn(wallet, 'Reading the queue')),
  ])
}
