import { maxUint256 } from 'viem'
import { day } from '../../core/constants'
import { failure } from '../../core/errors'
import { isOnItsWay, type LimitPayment } from '../../domain/limitPayments'
import type { Review } from '../../domain/review/review'
import { ranked } from '../../safe/risks'
import { grave, type Risk } from '../../safe/risks/risk'
import { transferCall } from '../../safe/tokens'
import { toTransaction } from '../../safe/transactions'
import type { Engine } from '../engine'
import { paymentsFrom } from '../limits/records'
import { checkModuleCode } from './checkModuleCode'
import type { SpendingSubject } from './gatherCase'
import { reviewWith } from './reviewWith'
import type { Sources } from './sources'
import { type Depth, sourcesOf } from './sourcesOf'

const recentFor = 30 * day

/** No transaction has it, so that none in the queue is taken for a rival that cannot run too. */
const noNonce = maxUint256

/** It is read and judged as the transfer that the module has the Safe make. */
function subjectOf(payment: LimitPayment): SpendingSubject {
  const { safe, token, to, amount } = payment
  const transfer = transferCall(
    safe,
    token ? { standard: 'erc20', token, to, amount } : { standard: 'coin', to, amount },
  )
  const transaction = toTransaction(transfer, noNonce)
  return { safe, payload: { kind: 'transaction', transaction }, spending: payment }
}

/** Whom this browser has paid from a limit is known, and must not be imitated or paid twice, like the owners' payees. */
function withOwnPayments(sources: Sources, earlier: LimitPayment[], now: number): Sources {
  const { checkRecipients } = sources
  if (!checkRecipients) return sources
  const paid = earlier.flatMap(({ token, to, amount, state }) =>
    state.step === 'paid' ? [{ token, to, amount, at: state.at }] : [],
  )
  return {
    ...sources,
    async checkRecipients(safe, recipients) {
      const facts = await checkRecipients(safe, recipients)
      return {
        ...facts,
        paidBefore: [...facts.paidBefore, ...paid.map(({ to }) => to)],
        recent: [...(facts.recent ?? []), ...paid.filter(({ at }) => at >= now - recentFor)],
      }
    },
  }
}

const doubtRisks = ({ token, to, amount }: LimitPayment, earlier: LimitPayment[]): Risk[] =>
  earlier
    .filter((each) => isOnItsWay(each) || each.state.step === 'lost')
    .filter((each) => each.token === token && each.to === to && each.amount === amount)
    .map(({ id }) =>
      grave(
        'may-be-paid',
        'The same payment went to a wallet before, and may still be made',
        'If it is, the recipient is paid twice. Look in the wallet and in the history first.',
        id,
      ),
    )

export async function reviewLimitPayment(
  engine: Engine,
  { id, depth }: { id: string; depth: Depth },
): Promise<Review> {
  const payment = await engine.store.limitPayments.find(id)
  if (!payment) throw failure('not-possible', 'This payment is no longer in Shards.')
  const [sources, all] = await Promise.all([sourcesOf(engine, payment, depth), paymentsFrom(engine, payment)])
  const earlier = all.filter((each) => each.id !== id)
  const [review, ofModule] = await Promise.all([
    reviewWith(withOwnPayments(sources, earlier, engine.clock.now()), subjectOf(payment)),
    checkModuleCode(sources, [payment.module]),
  ])
  const risks = review.risks.map((risk) =>
    risk.code === 'returns-false'
      ? { ...risk, why: 'The token answers with false and does nothing. The limit is charged all the same.' }
      : risk,
  )
  return { ...review, risks: ranked([...doubtRisks(payment, earlier), ...risks, ...ofModule]) }
}
