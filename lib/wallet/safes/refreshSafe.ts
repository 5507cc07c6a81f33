import { minute } from '../../core/constants'
import { failure } from '../../core/errors'
import { toJson } from '../../core/json'
import { withHostAtFault } from '../../node/node'
import { readSafe } from '../../node/readSafe'
import type { AddedSafe } from '../../protocol/safes'
import type { SafeState } from '../../safe/state'
import { nodeOf, safeOf, type Wallet } from '../wallet'

function isWorthStoring(safe: AddedSafe, state: SafeState): boolean {
  if (Date.now() - safe.readAt > minute) return true
  // A node behind a load balancer can lag. Its older view must not undo a newer one.
  if (state.block < safe.state.block) return false
  return state.block > safe.state.block || toJson(state) !== toJson(safe.state)
}

/** Reads the Safe from the node. A failure is also left for the screens, which then show how old their figures are. */
export async function refreshSafe(wallet: Wallet, id: string): Promise<AddedSafe> {
  const { store } = wallet
  const { chainId, safe } = safeOf(wallet, id)
  try {
    const sighting = await readSafe(nodeOf(wallet, chainId), safe)
    if (sighting.found !== 'safe') throw failure('not-possible', sighting.reason)
    await store.safes.patch(id, (known) =>
      isWorthStoring(known, sighting.state) ? { state: sighting.state, readAt: Date.now() } : undefined,
    )
  } catch (error) {
    await store.problems.put({ id: `node:${id}`, message: withHostAtFault(error) })
    throw error
  }
  await store.problems.remove(`node:${id}`)
  return safeOf(wallet, id)
}
