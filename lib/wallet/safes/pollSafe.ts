// Looks for when nobody waits on the answer. None of them rejects.
import { syncQueue } from '../backends/syncQueue'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { syncSafe } from './syncSafe'

/** The Safe's screens show a node that is down or limiting, and the next look tries again. */
export const pollChain = (engine: Engine, id: string): Promise<void> =>
  syncSafe(engine, { id }).catch(carryOn(engine, 'Reading a Safe', 'node-unreachable', 'rate-limited'))

export const pollQueue = (engine: Engine, id: string, { isPolling = true } = {}): Promise<void> =>
  syncQueue(engine, { id, isPolling }).catch(carryOn(engine, 'Reading the queue'))

/** One look at the chain and the backend. */
export async function pollSafe(engine: Engine, id: string): Promise<void> {
  await Promise.all([pollChain(engine, id), pollQueue(engine, id)])
}

/** One after another, so that a hundred of them do not flood a public node. A scarce quota goes to the one that has waited longest. */
export async function pollSafes(engine: Engine, safes: readonly { id: string }[]): Promise<void> {
  const servedAt = ({ id }: { id: string }): number => engine.store.safes.get(id)?.servedAt ?? 0
  for (const { id } of safes.toSorted((a, b) => servedAt(a) - servedAt(b)))
    if (engine.store.safes.get(id)) await pollSafe(engine, id)
}
