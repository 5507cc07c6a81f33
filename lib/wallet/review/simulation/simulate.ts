import { type Abi, type Address, numberToHex } from 'viem'
import { isKind, messageOf } from '../../../core/errors'
import { count } from '../../../core/text'
import { likeliestBefore, type Queued, summarise } from '../../../domain/review/earlier'
import type { Node } from '../../../node/node'
import { blockTagOf, pinTo, send } from '../../../node/send'
import { executionBlocks, type SimulatedBlock, type SimulatedCall } from '../../../node/simulate'
import { type Action, callsContracts, flatten, innerActions } from '../../../safe/decode'
import type { Simulation } from '../../../safe/effects'
import { explainRevert, revertReason } from '../../../safe/revert'
import { tokensInAction } from '../../../safe/roles'
import type { SafeState } from '../../../safe/state'
import type { SafeTransaction } from '../../../safe/transactions'
import { findEffects, type TokenSource } from './findEffects'
import { findReason, findRefusing } from './replayCalls'
import { type Measured, onStage, type Stage, stranger } from './stage'

const mostBefore = 30

/** `action` is the reading of `transaction`, whose account is the Safe. */
export type Rehearsal = {
  state: SafeState
  transaction: SafeTransaction
  action: Action
  queue: readonly Queued[]
  /** Names the errors of the contracts that it calls. */
  errors?: Abi
}

const succeeded = ({ status, returnData }: SimulatedCall): boolean =>
  status === 1 && /^0x0*1$/.test(returnData)

function reasonOf({ status, returnData, error }: SimulatedCall, errors?: Abi): string {
  const reason = explainRevert(error?.data ?? returnData, errors)
  // The executor brings the gas. A Safe that complains of it was given more than the node simulates.
  return status === 1 || reason.includes('GS010') ? 'the call fails inside the Safe' : reason
}

/** The transactions take the nonces just below the reviewed one's, since one `eth_call` cannot step over a gap. */
function blocksFor(
  node: Node,
  { state, transaction, action }: Rehearsal,
  earlier: readonly SafeTransaction[],
): SimulatedBlock[] {
  const renumbered = earlier.map((each, index) => ({
    ...each,
    nonce: transaction.nonce - BigInt(earlier.length - index),
  }))
  const domain = { chainId: node.chainId, safe: action.account, safeVersion: state.version }
  return executionBlocks(domain, state, [...renumbered, transaction])
}

async function simulateOn(stage: Stage, rehearsal: Rehearsal, tokens: TokenSource): Promise<Simulation> {
  const { state, transaction, action, queue } = rehearsal
  const { account } = action
  const actions = flatten(action).filter(({ isLater }) => !isLater)
  const known = likeliestBefore(queue, transaction.nonce)
  const payer = {
    safe: account,
    state,
    tokens: await tokens.describe([...actions.flatMap(tokensInAction), ...tokens.known]),
  }
  const summary = summarise(known, transaction, payer)
  let isSummary = summary !== undefined && summary.length <= mostBefore
  let earlier = isSummary && summary ? summary : known.slice(0, mostBefore)
  // A guard may ask who executes.
  const sender = (state.guard && state.owners[0]) || stranger
  const isSuccess = (measured: Measured): boolean => [...measured.earlier, ...measured.own].every(succeeded)

  for (let failingBefore = 0; ; ) {
    const blocks = blocksFor(stage.node, rehearsal, earlier)
    const scenario = { earlier: blocks.slice(0, -1), own: blocks.at(-1) as SimulatedBlock, sender }
    const { measured, effects } = await findEffects(stage, scenario, { account, actions }, tokens, isSuccess)
    const failing = measured.earlier.findIndex((result) => !succeeded(result))
    if (failing >= 0) {
      // What cannot run will be replaced, so it is left out. A sum that fails does not tell which part would.
      earlier = isSummary ? known.slice(0, mostBefore) : earlier.toSpliced(failing, 1)
      failingBefore += Number(!isSummary)
      isSummary = false
      continue
    }
    if (!effects?.elsewhere) {
      const reason = await findReason(
        stage,
        scenario.earlier,
        action,
        measured.before[0] as bigint,
        rehearsal.errors,
      )
      const [own] = measured.own as [SimulatedCall]
      const cost =
        own.status === 1
          ? `, and it would still ${transaction.gasPrice > 0n ? 'pay the refund and ' : ''}use the nonce`
          : ''
      return { outcome: 'fails', reason: (reason ?? reasonOf(own, rehearsal.errors)) + cost }
    }
    const refusing = await findRefusing(stage, scenario.earlier, action, effects)
    const queuedBefore = isSummary ? known.length : earlier.length
    return {
      outcome: 'succeeds',
      effects: {
        ...effects,
        isPartial: effects.isPartial || state.hasMoreModules === true,
        elsewhere: { ...effects.elsewhere, refusing },
      },
      queuedBefore,
      unknownBefore: Number(transaction.nonce - state.nonce) - queuedBefore - failingBefore,
      ...(failingBefore > 0 && { failingBefore }),
    }
  }
}

/** A queued transaction needs no signature, so one could be there only to make a theft behind it look harmless. */
async function simulateBothWays(
  stage: Stage,
  rehearsal: Rehearsal,
  tokens: TokenSource,
): Promise<Simulation> {
  const queued = likeliestBefore(rehearsal.queue, rehearsal.transaction.nonce).length
  const [onTop, alone] = await Promise.all([
    simulateOn(stage, rehearsal, tokens),
    queued > 0 && callsContracts(flatten(rehearsal.action))
      ? simulateOn(stage, { ...rehearsal, queue: [] }, tokens)
      : undefined,
  ])
  return {
    ...onTop,
    ...(onTop.outcome === 'fails' &&
      queued > 0 && {
        reason: `${onTop.reason}, after the ${count(queued, 'queued transaction')} before it`,
      }),
    ...(alone?.outcome === 'succeeds' && { withoutQueue: alone.effects }),
  }
}

/** With no overrides of code, a node can say whether the transaction reverts today, and nothing else. */
async function dryRun(node: Node, rehearsal: Rehearsal): Promise<Simulation> {
  if (likeliestBefore(rehearsal.queue, rehearsal.transaction.nonce).length > 0)
    return {
      outcome: 'unknown',
      reason: 'This node cannot simulate a transaction on top of the queued ones.',
    }
  const [block] = blocksFor(node, rehearsal, [])
  try {
    const returned = await send(node, 'eth_call', [block?.calls[0], blockTagOf(node), block?.stateOverrides])
    return /^0x0*1$/.test(String(returned))
      ? { outcome: 'runs' }
      : { outcome: 'fails', reason: 'the call fails inside the Safe' }
  } catch (error) {
    if (!isKind(error, 'node-refused')) throw error
    const reason = revertReason(error)
    // A complaint about signatures means that the node ignored the overrides, and one about gas concerns the node's cap.
    return reason && !/GS02|GS010|approved|gas/i.test(reason)
      ? { outcome: 'fails', reason }
      : { outcome: 'unknown', reason: 'This node cannot simulate.' }
  }
}

/** What a Safe's transaction would do on top of its queue. It rejects only if the node does not answer. */
export function simulate(node: Node, rehearsal: Rehearsal, tokens: TokenSource): Promise<Simulation> {
  const pinned = pinTo(node, rehearsal.state.block)
  return onStage(pinned, (stage) => simulateBothWays(stage, rehearsal, tokens)).catch((error: unknown) =>
    isKind(error, 'node-refused', 'bad-reply') ? dryRun(pinned, rehearsal) : Promise.reject(error),
  )
}

/** What the calls that `scheduling` puts off would do if `account` made them today. */
export function simulateLater(
  node: Node,
  account: Address,
  scheduling: Action,
  tokens: TokenSource,
): Promise<Simulation> {
  // The account's own code may be replaced for the simulation, so what it asks of itself is only read.
  const calls = innerActions(scheduling).filter(({ call }) => call.to !== account)
  const own = {
    stateOverrides: {},
    calls: calls.map(({ call: { to, data, value } }) => ({
      from: account,
      to,
      data,
      value: numberToHex(value),
    })),
  }
  const subject = { account, actions: calls.flatMap(flatten) }
  return onStage(node, async (stage): Promise<Simulation> => {
    const { measured, effects } = await findEffects(
      stage,
      { earlier: [], own, sender: account },
      subject,
      tokens,
      (run) => run.own.every(({ status }) => status === 1),
    )
    if (effects) return { outcome: 'succeeds', effects, queuedBefore: 0, unknownBefore: 0 }
    return {
      outcome: 'fails',
      reason: reasonOf(measured.own.find(({ status }) => status !== 1) as SimulatedCall),
    }
  }).catch((error: unknown): Simulation => ({ outcome: 'unknown', reason: messageOf(error) }))
}
