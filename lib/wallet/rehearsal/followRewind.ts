import { groupOfProposals } from '../../domain/archive'
import type { AddedSafe } from '../../domain/safes'
import { firstCheckpoint } from '../../domain/watchdog/checkpoints'
import { isReorganised } from '../../node/blocks'
import { getBlock } from '../../node/chain'
import type { Node } from '../../node/node'
import type { SafeState } from '../../safe/state'
import { type Engine, nodeOf, safeOf } from '../engine'
import { forgetUndone } from './forgetUndone'

/** A restarted node may already be past the old head. The head is read anew, since two reads can overtake each other. */
async function hasGoneBack(node: Node, known: AddedSafe, state: SafeState): Promise<boolean> {
  const { block } = known.unreadable ?? known.state
  if (state.block < block && (await getBlock(node)).number < block) return true
  return known.firstSeen !== undefined && isReorganised(node, known.firstSeen)
}

/** After a rehearsal's node was reverted or restarted, its Safe starts afresh from `state`, with no alarm. */
export async function followRewind(engine: Engine, id: string, state: SafeState): Promise<void> {
  const { store, clock } = engine
  const known = safeOf(engine, id)
  if (!(await hasGoneBack(nodeOf(engine, known.chainId), known, state))) return
  const fresh = {
    state,
    readAt: clock.now(),
    settled: { block: state.block, nonce: state.nonce },
    stillSince: undefined,
    firstSeen: undefined,
    unreadable: undefined,
  }
  const safe = { ...known, ...fresh }
  // First, so that a worker that dies here still finds the rewind.
  for (const kind of ['transaction', 'message'] as const)
    await forgetUndone(engine, safe, await store.proposals.list({ group: groupOfProposals(id, kind) }))
  const alarms = await store.alarms.list({ group: id })
  await store.commit(async (edit) => {
    if (!edit.safes.get(id)) return
    edit.safes.patch(id, fresh)
    edit.checkpoints.put(firstCheckpoint(safe))
    for (const alarm of alarms) if (await edit.alarms.recall(alarm.id)) edit.alarms.remove(alarm.id)
  })
}
