import type { Address } from 'viem'
import { failure } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import { randomId } from '../../core/ids'
import { belongsTo } from '../../domain/proposals'
import type { LimitRef } from '../../safe/spendingLimits'
import type { Engine } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { assertWithinLimit } from './assertWithinLimit'

/** Stores a payment for its review, in place of the Safe's earlier draft. Returns its id. */
export async function draftLimitPayment(
  engine: Engine,
  input: LimitRef & { safe: string; to: Address; amount: bigint },
): Promise<string> {
  const { module, spender, token, to, amount } = input
  if (amount === 0n) throw invalidAt('amount', 'The amount must be more than zero.')
  const safe = await refreshSafe(engine, input.safe)
  await assertWithinLimit(engine, safe, input)
  const id = randomId()
  await engine.store.commit(({ limitPayments }) => {
    for (const each of limitPayments.all())
      if (each.state.step === 'draft' && belongsTo(each, safe)) limitPayments.remove(each.id)
    limitPayments.put({
      id,
      chainId: safe.chainId,
      safe: safe.safe,
      module,
      spender,
      token,
      to,
      amount,
      state: { step: 'draft' },
      createdAt: engine.clock.now(),
    })
  })
  return id
}

export const discardLimitPayment = ({ store }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit(({ limitPayments }) => {
    if ((limitPayments.get(id)?.state.step ?? 'draft') !== 'draft')
      throw failure('not-possible', 'This payment has already gone to a wallet.')
    limitPayments.remove(id)
  })
