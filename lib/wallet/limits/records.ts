import { failure } from '../../core/errors'
import { type LimitPayment, nextPaymentState, type PaymentEvent } from '../../domain/limitPayments'
import type { Edit } from '../../domain/tables'
import { type SafeRef, safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'

const mostRecalled = 200

export function paymentOf({ store }: Engine, id: string): LimitPayment {
  const payment = store.limitPayments.get(id)
  if (!payment) throw failure('not-possible', 'This payment is no longer open in Shards.')
  return payment
}

/** This browser's latest payments from a Safe's limits, open or archived. */
export const paymentsFrom = ({ store }: Engine, safe: SafeRef): Promise<LimitPayment[]> =>
  store.limitPayments.list({ group: safeIdOf(safe), limit: mostRecalled })

export const advance = ({ limitPayments }: Edit, id: string, event: PaymentEvent): void =>
  limitPayments.patch(id, ({ state }) => {
    const next = nextPaymentState(state, event)
    return next === state ? undefined : { state: next }
  })

/** For what a wallet or the chain has done, which stands even while storage refuses it. */
export const notePayment = ({ store }: Engine, id: string, event: PaymentEvent): Promise<void> =>
  store.commit((edit) => advance(edit, id, event), { keep: true })
