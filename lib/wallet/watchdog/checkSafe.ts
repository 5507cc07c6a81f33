import type { Hex } from 'viem'
import { second } from '../../core/constants'
import { largest, smallest } from '../../core/lists'
import type { AddedSafe } from '../../domain/safes'
import type { Alarm } from '../../domain/watchdog/alarms'
import { type Checkpoint, controlIn, isCheckDue, type View, viewOf } from '../../domain/watchdog/checkpoints'
import {
  type ChainFinding,
  controlAtEnd,
  explain,
  hasEveryExecution,
  hasModuleAct,
  hasRemainder,
  isChange,
  replay,
} from '../../domain/watchdog/explain'
import { logsLag } from '../../node/blocks'
import type { Control } from '../../safe/control'
import { isAtLeast } from '../../safe/versions'
import { carryOn } from '../diagnostics/log'
import { type Engine, safeOf } from '../engine'
import { isRecent } from '../schedule/ages'
import { readActs, readSteps } from './readSteps'

/** How long a change waits for the logs that explain it, before it is told without them. */
export const patience = 30 * second

/** The most receipts that are read in search of an unlogged change's transaction. */
const mostSuspects = 50

/** `logged` is the Safe's control as far as its events tell it. */
type Outcome = { findings: ChainFinding[]; logged: Control; isComplete: boolean }

async function investigate(
  engine: Engine,
  safe: AddedSafe,
  checkpoint: Checkpoint,
  to: View,
): Promise<Outcome> {
  const { told: from, actsFrom } = checkpoint
  const steps = replay(from, await readSteps(engine, safe, smallest(actsFrom, from.block + 1n), to.block))
  const needsSuspect = hasRemainder(from, to, steps) && steps.length <= mostSuspects
  const isTold = async (hash: Hex): Promise<boolean> =>
    Boolean(await engine.store.alarms.find(`${safe.id} ${hash}`))
  const fresh = []
  for (const step of steps) if (step.block > from.block || !(await isTold(step.hash))) fresh.push(step)
  const wanted = fresh.filter((step) => needsSuspect || isChange(step) || hasModuleAct(step))
  const acts = await readActs(engine, safe, wanted)
  const findings = explain(safe, { from, to, steps: fresh, acts })
  const isExplained = findings.every(
    (each) => each.transaction || (each.kind === 'control' && each.isUndoing),
  )
  // Safe 1.0.0 logs no execution that succeeds.
  const hasAllLogs = safe.state.version === '1.0.0' || hasEveryExecution(from, to, steps)
  const isComplete = isExplained && hasAllLogs && acts.size === wanted.length
  return { findings, logged: controlAtEnd(from, steps), isComplete }
}

/** Whether all that the Safe did in that chain transaction was signed or sent in this browser. */
async function isOwn(
  { store }: Engine,
  safe: AddedSafe,
  { signedHere }: Checkpoint,
  finding: ChainFinding,
): Promise<boolean> {
  const { acts = [], hash } = finding.transaction ?? {}
  if (acts.length === 0) return false
  if (finding.kind === 'module') {
    const payments = await store.limitPayments.list({ group: safe.id })
    return acts.length === 1 && payments.some(({ state }) => 'hash' in state && state.hash === hash)
  }
  // An owner who signed a hidden change may have been deceived. Only old Safes set their handler with no event.
  const isOldHandler =
    !isAtLeast(safe.state.version, '1.3.0') && finding.changes.every(({ of }) => of === 'fallbackHandler')
  if (finding.fault || (finding.isUnlogged && !isOldHandler)) return false
  return acts.every(({ safeTxHash }) => signedHere.some((each) => each.hash === safeTxHash))
}

/** Compares the Safe's stored state with its checkpoint, and raises an alarm for each change and each act of a module. */
export const checkSafe = (engine: Engine, id: string): Promise<void> =>
  engine.locks.watchdog(id, async () => {
    const { store, clock } = engine
    const [safe, checkpoint] = [safeOf(engine, id), store.checkpoints.get(id)]
    if (!checkpoint || !isCheckDue(checkpoint, safe)) return
    const { told: from, waitingSince = clock.now() } = checkpoint
    const to = viewOf(safe)
    const outcome = await investigate(engine, safe, checkpoint, to).catch(
      carryOn(engine, "Reading a Safe's events", 'node-unreachable', 'rate-limited', 'node-refused'),
    )
    // With no logs and no change there is nothing to tell yet, and the same blocks are tried again.
    if (!outcome && !hasRemainder(from, to, []))
      return void (await store.checkpoints.patch(id, ({ blindSince = from.at }) => ({
        blindSince,
        waitingSince: undefined,
      })))
    if (!outcome?.isComplete && isRecent(clock, waitingSince, patience))
      return void (await store.checkpoints.patch(id, { waitingSince }))

    const findings = outcome?.findings ?? explain(safe, { from, to, steps: [], acts: new Map() })
    const alarms: Alarm[] = []
    for (const [index, finding] of findings.entries())
      alarms.push({
        id: `${id} ${finding.transaction?.hash ?? `${from.block}-${to.block}`}`,
        safe: id,
        finding,
        // It keeps those of one check in their order.
        at: clock.now() + index,
        status: (await isOwn(engine, safe, checkpoint, finding)) ? 'noted' : 'open',
      })
    // The last blocks are read again, since a node's logs can be behind its state.
    const actsFrom = smallest(to.block + 1n, largest(checkpoint.actsFrom, to.block + 1n - logsLag))
    await store.commit((edit) => {
      if (!edit.checkpoints.get(id)) return
      for (const alarm of alarms) edit.alarms.put(alarm)
      edit.checkpoints.patch(id, ({ blindSince = from.at }) => ({
        told: { ...to, control: controlIn(to, outcome?.logged ?? from.control) },
        waitingSince: undefined,
        ...(outcome ? { actsFrom, blindSince: undefined } : { blindSince }),
      }))
    })
  })
