// How a payout differs from last time. Only the payments count: no memo or other unsigned word does.
import type { Address } from 'viem'
import type { Action } from './decode'
import { assetKey } from './flows'
import { lastPayoutLike, leastInPart, type PastPayout, payeeKey, summed } from './lastPayout'
import { type Paid, paidIn } from './payouts'
import { findLookAlikes } from './risks/lookAlikes'
import type { RiskContext } from './risks/risk'

export type Difference =
  | { kind: 'changed-address' | 'changed-amount'; now: Paid; before: Paid }
  | { kind: 'new-payee'; now: Paid }
  | { kind: 'left-out'; before: Paid }

/** `isUnsure` says that a transaction which could not be read may be last time, or a part of it. */
export type Comparison =
  | { standing: 'unread' | 'first' }
  | {
      standing: 'compared'
      parts: Pick<PastPayout, 'nonce' | 'at'>[]
      isUnsure: boolean
      same: Paid[]
      differences: Difference[]
      /** Last time's payees whom another part of a split payout pays, or is likely to. */
      elsewhere: Paid[]
    }

type Known = Pick<RiskContext, 'safe' | 'words' | 'recipients' | 'queue'>

/** Takes pairs out of both sets, in their order. */
function pairOff(
  [added, dropped]: [Set<Paid>, Set<Paid>],
  keyOf: (payment: Paid) => string | undefined,
  fits: (now: Paid, before: Paid) => boolean = () => true,
): { now: Paid; before: Paid }[] {
  const waiting = new Map<string | undefined, Paid[]>()
  for (const each of dropped) waiting.get(keyOf(each))?.push(each) ?? waiting.set(keyOf(each), [each])
  waiting.delete(undefined)
  return [...added].flatMap((now) => {
    const before = waiting.get(keyOf(now))?.find((each) => dropped.has(each) && fits(now, each))
    if (!before) return []
    added.delete(now)
    dropped.delete(before)
    return [{ now, before }]
  })
}

/** For each payment, the nearest payee above it who is paid both times. */
function neighboursIn(list: Iterable<Paid>, staying: ReadonlySet<Address>): [Paid, Address | undefined][] {
  let above: Address | undefined
  return Array.from(list, (payment) => {
    if (staying.has(payment.to)) above = payment.to
    return [payment, above]
  })
}

/**
 * The chain knows no people, so a new address stands for an old one if it has its name, its looks or its exact pay.
 * Of several with that pay, the one in its place in the list comes first.
 */
function movedPayees(
  unmatched: [Set<Paid>, Set<Paid>],
  neighbours: Map<Paid, Address | undefined>,
  { nameOf }: Known['words'],
): { now: Paid; before: Paid }[] {
  const [added = [], dropped] = unmatched.map((payments) => [...payments].map(({ to }) => to))
  const twins = findLookAlikes(added, new Set(dropped), new Set())
  const payOf = (payment: Paid): string => `${assetKey(payment)} ${payment.amount}`
  const mayBeOnePerson = (now: Paid, before: Paid): boolean => !(nameOf(now.to) && nameOf(before.to))
  return [
    ...pairOff(unmatched, ({ to }) => nameOf(to)),
    ...pairOff(unmatched, ({ to }) => twins.get(to) ?? to),
    ...pairOff(unmatched, (payment) => `${payOf(payment)} ${neighbours.get(payment)}`, mayBeOnePerson),
    ...pairOff(unmatched, payOf, mayBeOnePerson),
  ]
}

/** Those of `missing` whom the Safe's queue or a later transaction pays, or who lie beyond this part's stretch of the list. */
function inOtherParts(missing: Paid[], list: Paid[], others: Paid[]): Paid[] {
  const absent = new Set(missing)
  const [first, last] = [
    list.findIndex((each) => !absent.has(each)),
    list.findLastIndex((each) => !absent.has(each)),
  ]
  const paid = new Set(others.map(payeeKey))
  return list.filter(
    (each, index) => absent.has(each) && (index < first || index > last || paid.has(payeeKey(each))),
  )
}

/** Nothing unless the transaction pays several people. */
export function compareWithLastTime(nonce: bigint, action: Action, known: Known): Comparison | undefined {
  const { safe, words, recipients, queue = [] } = known
  const payments = paidIn(action, safe, words.tokens).filter(({ amount }) => amount > 0n)
  if (payments.every(({ to }) => to === payments[0]?.to)) return undefined
  if (!recipients?.history) return { standing: 'unread' }
  const { payouts, lastUnread } = recipients.history
  const earlier = payouts.filter((past) => past.nonce < nonce)
  const parts = lastPayoutLike(payments, earlier)
  const [first] = parts
  if (!first) return { standing: lastUnread === undefined ? 'first' : 'unread' }

  const [own, last] = [summed(payments), summed(parts.flatMap((part) => part.payments))]
  const unmatched: [Set<Paid>, Set<Paid>] = [new Set(own.values()), new Set(last.values())]
  const kept = [...pairOff(unmatched, payeeKey), ...pairOff(unmatched, ({ to }) => to)]
  const isSame = ({ now, before }: { now: Paid; before: Paid }): boolean =>
    payeeKey(now) === payeeKey(before) && now.amount === before.amount
  // Whoever is paid again has not moved, whatever other asset they gain or lose.
  const staying = new Set(kept.map(({ now }) => now.to))
  const setAside = unmatched.map((some) =>
    [...some].filter((each) => staying.has(each.to) && some.delete(each)),
  )
  const neighbours = new Map([own, last].flatMap((list) => neighboursIn(list.values(), staying)))
  const moved = movedPayees(unmatched, neighbours, words)
  const [added = [], missing = []] = unmatched.map((some, side) => [...some, ...(setAside[side] ?? [])])

  const mayBePart = parts.length > 1 || Math.max(payments.length, first.payments.length) >= leastInPart
  const others = [
    ...earlier
      .filter((past) => parts.every((part) => part.nonce < past.nonce))
      .flatMap((past) => past.payments),
    ...queue
      .filter((other) => other.nonce !== nonce)
      .flatMap((other) => paidIn(other.action, safe, words.tokens)),
  ]
  const elsewhere = new Set(mayBePart ? inOtherParts(missing, [...last.values()], others) : [])
  return {
    standing: 'compared',
    parts: parts.map((part) => ({ nonce: part.nonce, at: part.at })),
    isUnsure: lastUnread !== undefined && lastUnread > first.nonce - (mayBePart ? 2n : 0n),
    same: kept.filter(isSame).map(({ now }) => now),
    differences: [
      ...moved.map((pair) => ({ kind: 'changed-address' as const, ...pair })),
      ...kept.filter((pair) => !isSame(pair)).map((pair) => ({ kind: 'changed-amount' as const, ...pair })),
      ...added.map((now) => ({ kind: 'new-payee' as const, now })),
      ...missing
        .filter((each) => !elsewhere.has(each))
        .map((before) => ({ kind: 'left-out' as const, before })),
    ],
    elsewhere: [...elsewhere],
  }
}
