import { uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import { type Action, flatten } from '../decode'
import { assetAmount, nameIn } from '../describe'
import { assetKey } from '../flows'
import type { Payment } from '../readers/reader'
import { paymentsIn, rolesOf } from '../roles'
import { caution, type Risk, type RiskContext } from './risk'

const keyOf = (payment: Omit<Payment, 'from'>): string =>
  `${payment.to} ${assetKey(payment)} ${payment.amount}`

/** A rival at the same nonce is no repeat, since only one of the two can run. */
export function repeatRisks(
  nonce: bigint,
  action: Action,
  { words, queue = [], recipients }: RiskContext,
): Risk[] {
  const paymentsOf = (whole: Action): Payment[] =>
    paymentsIn(flatten(whole).flatMap((each) => rolesOf(each, words.tokens))).filter(
      ({ amount }) => amount > 0n,
    )
  const own = paymentsOf(action)
  if (own.length === 0) return []
  const seen = new Set<string>()
  const when = new Map<string, string>([
    ...own
      .filter((each) => seen.size === seen.add(keyOf(each)).size)
      .map((each) => [keyOf(each), 'is in this transaction twice'] as const),
    ...(recipients?.recent ?? []).map(
      (paid) => [keyOf(paid), `was executed on ${new Date(paid.at).toISOString().slice(0, 10)}`] as const,
    ),
    ...queue
      .filter((other) => other.nonce !== nonce)
      .flatMap((other) =>
        paymentsOf(other.action).map((each) => [keyOf(each), `is queued at nonce ${other.nonce}`] as const),
      ),
  ])
  const [first, ...others] = uniqueBy(own, keyOf).filter((payment) => when.has(keyOf(payment)))
  if (!first) return []
  const payment = `${assetAmount(words, first, first.amount)} to ${nameIn(words, first.to)}`
  return [
    caution(
      'duplicate',
      others.length > 0
        ? `${count(others.length + 1, 'payment')} may be made twice`
        : 'This payment may be made twice',
      `${others.length > 0 ? 'For one, a' : 'A'} payment of ${payment} ${when.get(keyOf(first))}.`,
    ),
  ]
}
