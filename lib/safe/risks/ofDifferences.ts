import { count } from '../../core/text'
import type { Action } from '../decode'
import { assetAmount, nameIn } from '../describe'
import { assetKey } from '../flows'
import { compareWithLastTime } from '../payoutDifferences'
import type { Paid } from '../payouts'
import { caution, type Risk, type RiskContext } from './risk'

/** Pay moves a little every month. Half as much again, half as much, or another token is more often a slip. */
export const isLargeChange = ({ now, before }: { now: Paid; before: Paid }): boolean =>
  now.id === undefined &&
  (assetKey(now) !== assetKey(before) ||
    now.amount * 2n >= before.amount * 3n ||
    now.amount * 2n <= before.amount)

/** One warning of each kind, since the review lists every difference below them. */
export function differenceRisks(nonce: bigint, action: Action, context: RiskContext): Risk[] {
  const comparison = compareWithLastTime(nonce, action, context)
  if (comparison?.standing !== 'compared') return []
  const { words } = context
  const amountOf = (payment: Paid): string => assetAmount(words, payment, payment.amount)
  const changes = comparison.differences.flatMap((each) => ('now' in each && 'before' in each ? [each] : []))
  const large = changes.filter(isLargeChange)
  const moved = changes.filter(({ kind }) => kind === 'changed-address')
  const [[jump], [move]] = [large, moved]
  const risks: Risk[] = []
  if (jump) {
    const change = `${nameIn(words, jump.now.to)} gets ${amountOf(jump.now)}, and got ${amountOf(jump.before)}`
    risks.push(
      caution(
        'changed-amount',
        large.length > 1 ? `${count(large.length, 'amount')} are far from last time's` : change,
        large.length > 1 ? `For one, ${change}.` : 'Check it for a slipped digit or decimal mark.',
      ),
    )
  }
  if (move)
    risks.push(
      caution(
        'changed-address',
        moved.length > 1
          ? `${count(moved.length, 'payee')} seem to have new addresses`
          : `${nameIn(words, move.before.to)} seems to have a new address`,
        'Confirm it with the payee, by another channel than the one that asked for the change.',
      ),
    )
  return risks
}
