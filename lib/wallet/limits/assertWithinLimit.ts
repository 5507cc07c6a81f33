import { failure } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import type { AddedSafe } from '../../domain/safes'
import { pinTo } from '../../node/send'
import { readLimit } from '../../node/spendingLimits'
import { enabledModules } from '../../safe/allowanceModules'
import { type Limit, type LimitRef, leftOf } from '../../safe/spendingLimits'
import { type Engine, nodeOf } from '../engine'
import { unitOf } from './unitOf'

/** Gives the limit at the block of `safe`, if the payment fits in what is left of it. */
export async function assertWithinLimit(
  engine: Engine,
  { chainId, safe, state }: AddedSafe,
  payment: LimitRef & { amount: bigint },
): Promise<Limit> {
  if (!enabledModules(state.modules).some(({ address }) => address === payment.module))
    throw failure('not-possible', 'Spending limits are turned off for this Safe.')
  const limit = await readLimit(pinTo(nodeOf(engine, chainId), state.block), safe, payment)
  if (limit.amount === 0n) throw failure('not-possible', 'This account has no spending limit for this asset.')
  if (payment.amount <= leftOf(limit)) return limit
  const { format } = await unitOf(engine, chainId, payment.token)
  const advice = limit.resetsAt
    ? 'Pay less, wait until it resets, or ask the owners.'
    : 'Pay less, or ask the owners.'
  throw invalidAt('amount', `This is beyond the spending limit: ${format(leftOf(limit))} is left. ${advice}`)
}
