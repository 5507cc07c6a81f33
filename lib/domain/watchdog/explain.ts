// Says which chain transaction made which change between two views of a Safe. The views decide, and logs only explain.
import type { Hex } from 'viem'
import { type Control, type ControlChange, compareControl } from '../../safe/control'
import { controlAfter } from '../../safe/controlLogs'
import { decodeCall, flatten } from '../../safe/decode'
import { executionTopics, type Log, safeTopics } from '../../safe/events'
import { isAtLeast } from '../../safe/versions'
import type { LedgerEntry } from '../books/ledger'
import type { AddedSafe } from '../safes'
import type { AlarmTransaction, Finding } from './alarms'
import { controlIn, type View } from './checkpoints'

/** A chain transaction in which the Safe acted, with the Safe's own logs. */
export type Step = { hash: Hex; block: bigint; logs: Log[] }

/** A step with the Safe's control around it. */
export type Replayed = Step & { before: Control; after: Control }

export type ChainFinding = Extract<Finding, { kind: 'control' | 'module' }>

const countOf = ({ logs }: Step, ...topics: Hex[]): number =>
  logs.filter(({ topics: [topic = '0x'] }) => topics.includes(topic)).length

export const hasModuleAct = (step: Step): boolean => countOf(step, safeTopics.moduleSuccess) > 0

export const isChange = ({ before, after }: Replayed): boolean => compareControl(before, after).length > 0

/** Steps are oldest first. Those that `from` already holds change nothing. */
export function replay(from: View, steps: readonly Step[]): Replayed[] {
  let after = from.control
  return steps.map((step) => {
    const before = after
    if (step.block > from.block) after = step.logs.reduce(controlAfter, before)
    return { ...step, before, after }
  })
}

export const controlAtEnd = (from: View, steps: readonly Replayed[]): Control =>
  steps.at(-1)?.after ?? from.control

function unloggedChanges(from: View, to: View, steps: readonly Replayed[]): ControlChange[] {
  const logged = controlAtEnd(from, steps)
  return compareControl(logged, controlIn(to, logged))
}

/** Whether the events leave a part of the difference untold. */
export const hasRemainder = (from: View, to: View, steps: readonly Replayed[]): boolean =>
  from.fault !== to.fault || unloggedChanges(from, to, steps).length > 0

/** Whether every nonce that was used has its event. Without that, the logs are late or the Safe is of 1.0.0. */
export const hasEveryExecution = (from: View, to: View, steps: readonly Step[]): boolean =>
  steps
    .filter(({ block }) => block > from.block)
    .reduce((sum, step) => sum + countOf(step, ...Object.values(executionTopics)), 0) >=
  to.nonce - from.nonce

type Evidence = { from: View; to: View; steps: readonly Replayed[]; acts: ReadonlyMap<Hex, LedgerEntry[]> }

/** Foreign code can write to the Safe's storage only in a delegate call. Before 1.3.0 the handler is set with no event. */
function mayWriteUnlogged({ safe, state }: AddedSafe, { call }: LedgerEntry): boolean {
  if (!call) return true
  const actions = flatten(decodeCall(call, safe, state.libraries))
  return actions.some((action) =>
    action.kind === 'setting'
      ? action.setting.change === 'fallback-handler' && !isAtLeast(state.version, '1.3.0')
      : action.kind === 'unknown' && action.call.operation === 1,
  )
}

/** The one step that can have made an unlogged change. */
function suspectOf(safe: AddedSafe, { from, to, steps, acts }: Evidence): Replayed | undefined {
  const [suspect, second] = steps.filter(
    ({ hash, block }) =>
      block > from.block && (acts.get(hash)?.some((act) => mayWriteUnlogged(safe, act)) ?? true),
  )
  return second || !hasEveryExecution(from, to, steps) ? undefined : suspect
}

/** Oldest first, and at most one for each chain transaction. */
export function explain(safe: AddedSafe, evidence: Evidence): ChainFinding[] {
  const { from, to, steps, acts } = evidence
  const isUnlogged = hasRemainder(from, to, steps)
  const suspect = isUnlogged ? suspectOf(safe, evidence) : undefined
  const unlogged = unloggedChanges(from, to, steps)
  const unloggedParts = Object.fromEntries(unlogged.map(({ of }) => [of, to.control[of]]))
  const findings = steps.flatMap((step): ChainFinding[] => {
    const { hash, block, before, after } = step
    const own = (acts.get(hash) ?? []).map((act) => ({ ...act, call: undefined }))
    const transaction: AlarmTransaction = { hash, block, acts: own }
    if (step === suspect) {
      const changes = compareControl(before, { ...after, ...unloggedParts })
      return [{ kind: 'control', changes, transaction, isUnlogged, fault: to.fault }]
    }
    if (isChange(step)) return [{ kind: 'control', changes: compareControl(before, after), transaction }]
    return hasModuleAct(step) ? [{ kind: 'module', transaction }] : []
  })
  if (!isUnlogged || suspect) return findings
  const isUndoing = to.block < from.block || to.nonce < from.nonce
  const where = isUndoing ? { isUndoing } : { between: [from.block, to.block] as [bigint, bigint] }
  return [...findings, { kind: 'control', changes: unlogged, ...where, fault: to.fault }]
}
