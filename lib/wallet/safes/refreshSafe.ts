import { minute } from '../../core/constants'
import { failure } from '../../core/errors'
import { toJson } from '../../core/json'
import type { AddedSafe } from '../../domain/safes'
import { withHostAtFault } from '../../node/node'
import { readSafe } from '../../node/readSafe'
import type { SafeState } from '../../safe/state'
import { type Engine, nodeOf, safeOf } from '../engine'

function isWorthStoring(safe: AddedSafe, state: SafeState): boolean {
  if (Date.now() - safe.readAt > minute) return true
  // A node behind a load balancer can lag. Its older view must not undo a newer one.
  if (state.block < safe.state.block) return false
  return state.block > safe.state.block || toJson(state) !== toJson(safe.state)
}

/** Reads the Safe from the node. A failure is also left for the screens, which then show how old their figures are. */
export async function refreshSafe(engine: Engine, id: string): Promise<AddedSafe> {
  const { store } = engine
  const { chainId, safe } = safeOf(engine, id)
  try {
    const sighting = await readSafe(nodeOf(engine, chainId), safe)
    if (sighting.found !== 'safe') throw failure('not-possible', sighting.reason)
    await store.safes.patch(id, (known) =>
      isWorthStoring(known, sighting.state) ? { state: sighting.state, readAt: Date.now() } : undefined,
    )
  } catch (error) {
    await store.problems.put({ id: `node:${id}`, message: withHostAtFault(error) })
    throw error
  }
  await store.problems.remove(`node:${id}`)
  return safeOf(engine, id)
}
