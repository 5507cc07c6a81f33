import type { Address } from 'viem'
import type { Node } from '../../../node/node'
import type { SimulatedCall } from '../../../node/simulate'
import type { Action } from '../../../safe/decode'
import type { Simulation } from '../../../safe/effects'
import { explainRevert } from '../../../safe/revert'
import { isLogOf } from '../../../safe/spendingEvents'
import { type Spending, spendingRequest } from '../../../safe/spendingLimits'
import { findEffects, type TokenSource } from './findEffects'
import { findReason, findRefusing } from './replayCalls'
import { onStage } from './stage'

/** What the spender's own call to the module would do now. It waits for no nonce, so the queue plays no part. */
export function simulateSpending(
  node: Node,
  spending: Spending,
  action: Action,
  tokens: TokenSource,
): Promise<Simulation> {
  const sender: Address = spending.spender
  const scenario = { earlier: [], own: { stateOverrides: {}, calls: [spendingRequest(spending)] }, sender }
  const subject = { account: spending.safe, actions: [action] }
  return onStage(node, async (stage): Promise<Simulation> => {
    const { measured, effects } = await findEffects(stage, scenario, subject, tokens, ({ own }) =>
      own.every(({ status }) => status === 1),
    )
    if (!effects?.elsewhere) {
      const [{ error, returnData }] = measured.own as [SimulatedCall]
      const reason = await findReason(stage, [], action, measured.before[0] as bigint)
      return { outcome: 'fails', reason: reason ?? explainRevert(error?.data ?? returnData) }
    }
    const elsewhere = {
      ...effects.elsewhere,
      events: effects.elsewhere.events.filter((log) => !isLogOf(spending, log)),
      refusing: await findRefusing(stage, [], action, effects),
    }
    return { outcome: 'succeeds', effects: { ...effects, elsewhere }, queuedBefore: 0, unknownBefore: 0 }
  })
}
