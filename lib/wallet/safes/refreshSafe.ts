import { minute } from '../../core/constants'
import { failure } from '../../core/errors'
import { toJson } from '../../core/json'
import { type AddedSafe, longestRest } from '../../domain/safes'
import { findBlock, isDevelopmentNode, isReorganised } from '../../node/blocks'
import { withHostAtFault } from '../../node/node'
import { readSafe, readSlot } from '../../node/readSafe'
import { pinTo } from '../../node/send'
import { slots } from '../../safe/abi'
import type { SafeState } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import { type Engine, isRehearsal, nodeOf, safeOf } from '../engine'
import { reopenArchived, reopenUndone } from '../proposals/outcomes'
import { followRewind } from '../rehearsal/followRewind'
import { isRecent } from '../schedule/ages'

const saysTheSame = (a: SafeState, b: SafeState): boolean =>
  toJson({ ...a, block: 0n }) === toJson({ ...b, block: 0n })

/** Notes the hash of the state's block, unless one is known. It comes second, so that no screen waits for it. */
export async function markFirstSeen(engine: Engine, id: string): Promise<void> {
  const { chainId, state, firstSeen } = safeOf(engine, id)
  if (firstSeen) return
  const mark = await findBlock(nodeOf(engine, chainId), state.block).catch(
    carryOn(engine, "Reading a block's hash", 'node-unreachable', 'rate-limited'),
  )
  await engine.store.safes.patch(id, (known) =>
    mark && saysTheSame(known.state, state) ? { firstSeen: mark } : undefined,
  )
}

/** A development node makes a block only when it is asked to. Only a node that would count as stuck is asked what it is. */
async function restsByDesign(engine: Engine, id: string, block: bigint): Promise<boolean> {
  const { chainId, state, readAt, stillSince = readAt } = safeOf(engine, id)
  const isStuck = block === state.block && !isRecent(engine.clock, stillSince, longestRest)
  return isStuck && isDevelopmentNode(nodeOf(engine, chainId))
}

/** Stores `state`, unless it is older than the one that is known. A node behind a load balancer can lag. */
async function takeIn(engine: Engine, id: string, state: SafeState): Promise<void> {
  const { store, clock } = engine
  const { chainId, firstSeen, state: before } = safeOf(engine, id)
  const stepsBack =
    state.block < before.block && firstSeen && (await isReorganised(nodeOf(engine, chainId), firstSeen))
  const mayRest = await restsByDesign(engine, id, state.block)
  const safe = await store.safes.patch(id, (known) => {
    const isUndone = stepsBack && known.firstSeen?.hash === firstSeen.hash
    if (state.block < (known.unreadable ?? known.state).block && !isUndone) return undefined
    if (isUndone || known.unreadable || !saysTheSame(known.state, state))
      return {
        state,
        readAt: clock.now(),
        stillSince: undefined,
        firstSeen: undefined,
        unreadable: undefined,
      }
    if (state.block > known.state.block) return { state, readAt: clock.now(), stillSince: undefined }
    if (isRecent(clock, known.readAt, minute)) return undefined
    return { readAt: clock.now(), stillSince: mayRest ? undefined : (known.stillSince ?? known.readAt) }
  })
  if (safe?.state.block !== state.block) return
  if (safe.state.nonce < before.nonce) await reopenArchived(engine, safe)
  if (stepsBack) await reopenUndone(engine, safe)
  await markFirstSeen(engine, id)
}

/** Notes that a Safe has become something else, as when its singleton is swapped. A node that is behind proves nothing. */
async function takeInLoss(
  engine: Engine,
  id: string,
  { block, reason }: { block?: bigint; reason: string },
): Promise<void> {
  const { chainId, safe, state } = safeOf(engine, id)
  if (block === undefined || block <= state.block) return
  const singleton = await readSlot(pinTo(nodeOf(engine, chainId), block), safe, slots.singleton)
  await engine.store.safes.patch(id, (known) =>
    block < (known.unreadable ?? known.state).block
      ? undefined
      : { unreadable: { reason, singleton, block, at: engine.clock.now() } },
  )
}

/** Reads the Safe from the node. A failure is also left for the screens, which then show how old their figures are. */
export async function refreshSafe(engine: Engine, id: string): Promise<AddedSafe> {
  const { store, clock } = engine
  const { chainId, safe } = safeOf(engine, id)
  const problem = `node:${id}`
  let block: bigint
  try {
    const lookup = await readSafe(nodeOf(engine, chainId), safe)
    if (lookup.found !== 'safe') {
      await takeInLoss(engine, id, lookup)
      throw failure('not-possible', lookup.reason)
    }
    block = lookup.state.block
    if (isRehearsal(engine, chainId)) await followRewind(engine, id, lookup.state)
    await takeIn(engine, id, lookup.state)
  } catch (error) {
    await store.problems.put({ id: problem, message: withHostAtFault(error) })
    throw error
  }
  const { state, readAt } = safeOf(engine, id)
  if (block < state.block && !isRecent(clock, readAt, minute))
    await store.problems.put({
      id: problem,
      message: `The node is at block ${block}, and Shards has already seen block ${state.block}.`,
    })
  else await store.problems.remove(problem)
  return safeOf(engine, id)
}
