// Which of a Safe's earlier transactions are "last time" for a payout.
import { day } from '../core/constants'
import { assetKey } from './flows'
import type { Paid } from './payouts'

/** One executed transaction's payments, in their order. */
export type PastPayout = { nonce: bigint; at: number; payments: Paid[] }

/** A newer payout is preferred while it is nearly as alike, or a payee who was dropped last time could return unseen. */
const nearlyAsAlike = 0.75
/** A transaction with this many payments may have been cut off for its gas. */
export const leastInPart = 50
const partsWithin = { time: 7 * day, nonces: 3n }

export const payeeKey = (payment: Paid): string => `${payment.to} ${assetKey(payment)}`

/** One sum for each payee and asset, in the order of their first payments. */
export function summed(payments: readonly Paid[]): Map<string, Paid> {
  const sums = new Map<string, Paid>()
  for (const { to, token, id, amount } of payments) {
    const key = payeeKey({ to, token, id, amount })
    sums.set(key, { to, token, id, amount: amount + (sums.get(key)?.amount ?? 0n) })
  }
  return sums
}

type Candidate = PastPayout & { payees: Set<string>; shared: number; likeness: number }

/** Amounts count too, so that salaries are not compared with the same people's expenses. */
function measured(past: PastPayout, own: Map<string, Paid>, ownPayees: Set<string>): Candidate {
  const sums = summed(past.payments)
  const payees = new Set<string>(past.payments.map(({ to }) => to))
  const shared = [...payees].filter((to) => ownPayees.has(to)).length
  const same = [...sums].filter(([key, { amount }]) => own.get(key)?.amount === amount).length
  return { ...past, payees, shared, likeness: (shared + same) / (payees.size + ownPayees.size) }
}

/** Parts follow each other closely, and pay different people. */
function isPartOf(parts: readonly Candidate[], other: Candidate): boolean {
  const isNext = parts.some(
    ({ nonce, at }) =>
      (nonce > other.nonce ? nonce - other.nonce : other.nonce - nonce) <= partsWithin.nonces &&
      Math.abs(at - other.at) <= partsWithin.time,
  )
  const isSplit =
    [...parts, other].some(({ payments }) => payments.length >= leastInPart) ||
    (other.shared > 1 && other.shared * 2 >= other.payees.size)
  if (!isNext || !isSplit || other.shared === 0) return false
  const repeated = [...other.payees].filter((to) => parts.some(({ payees }) => payees.has(to)))
  return repeated.length * 10 <= other.payees.size
}

/** The newest of the earlier payouts that are most like `payments`, in all its parts that share a payee with them. */
export function lastPayoutLike(payments: readonly Paid[], history: readonly PastPayout[]): PastPayout[] {
  const [own, ownPayees] = [summed(payments), new Set<string>(payments.map(({ to }) => to))]
  const candidates = history
    .map((past) => measured(past, own, ownPayees))
    .sort((a, b) => Number(b.nonce - a.nonce))
  const alike = candidates.filter(
    ({ payees, shared }) => payees.size > 1 && shared * 2 >= Math.min(payees.size, ownPayees.size),
  )
  const best = Math.max(...alike.map(({ likeness }) => likeness))
  const parts = alike.filter(({ likeness }) => likeness >= best * nearlyAsAlike).slice(0, 1)
  for (;;) {
    const next = candidates.find((each) => !parts.includes(each) && isPartOf(parts, each))
    if (!next) return parts.sort((a, b) => Number(a.nonce - b.nonce))
    parts.push(next)
  }
}
