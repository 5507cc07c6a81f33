import { getAddress, keccak256, numberToHex } from 'viem'
import { expect, test } from 'vitest'
import { decodeCall } from '../../lib/safe/decode'
import { libraries } from '../../lib/safe/deployments'
import { compareWithLastTime } from '../../lib/safe/payoutDifferences'
import { batch, call } from '../../lib/safe/transactions'

const day = 86_400_000
const payee = (n: number) => getAddress(keccak256(numberToHex(n)).slice(0, 42))
const safe = payee(9999)
const paid = (n: number, amount = 1000 + n) => ({ to: payee(n), amount: BigInt(amount) })
const range = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => paid(from + index))
const known = libraries.map(({ address }) => address)
const actionOf = (payments) =>
  decodeCall(
    batch(
      payments.map(({ to, amount }) => call(to, '0x', amount)),
      known,
    ),
    safe,
    known,
  )

/** `history` has a transaction for each nonce, on the days that `days` gives. */
function compare(payments, history, { days = [], names = {}, queue = [], lastUnread = undefined } = {}): any {
  const payouts = history.map((each, nonce) => ({
    nonce: BigInt(nonce),
    at: (days[nonce] ?? nonce * 30) * day,
    payments: each,
  }))
  return compareWithLastTime(50n, actionOf(payments), {
    safe,
    words: { currency: { symbol: 'ETH', decimals: 18 }, tokens: {}, nameOf: (address) => names[address] },
    recipients: { paidBefore: [], safesElsewhere: {}, history: { payouts, lastUnread } },
    queue: queue.map((each) => ({ nonce: 51n, action: actionOf(each) })),
  })
}
const kindsOf = ({ differences }) => differences.map(({ kind, now, before }) => [kind, (now ?? before).to])

test('the order of the rows makes no difference', () =>
  expect(compare(range(0, 5).toReversed(), [range(0, 5)])).toMatchObject({
    differences: [],
    same: { length: 5 },
  }))

test("last time is the last payroll, and not newer payouts to vendors or of the same people's expenses", () => {
  const expenses = [0, 1, 2, 3].map((n) => paid(n, 7))
  expect(compare(range(0, 4), [range(0, 4), expenses, range(10, 14)], { days: [0, 1, 2] })).toMatchObject({
    parts: [{ nonce: 0n }],
    differences: [],
  })
})

test('a payee who was dropped last time is new, though an older payout is the very same', () =>
  expect(kindsOf(compare(range(0, 10), [range(0, 10), range(0, 9)]))).toEqual([['new-payee', payee(9)]]))

test('a second payment to a payee counts as a changed amount', () =>
  expect(compare([...range(0, 3), paid(1)], [range(0, 3)]).differences).toMatchObject([
    { kind: 'changed-amount', now: { amount: 2002n }, before: { amount: 1001n } },
  ]))

test('a new address takes the place of an old one by its pay, its name or its looks', () => {
  const withLast = (last, names = {}) => kindsOf(compare([...range(0, 3), last], [range(0, 4)], { names }))
  const apart = [
    ['new-payee', payee(7)],
    ['left-out', payee(3)],
  ]
  expect(withLast(paid(7, 1003))).toEqual([['changed-address', payee(7)]])
  expect(withLast(paid(7))).toEqual(apart)
  expect(withLast(paid(7), { [payee(3)]: 'Ann', [payee(7)]: 'Ann' })).toEqual([['changed-address', payee(7)]])
  const twin = getAddress(`${payee(3).slice(0, 8)}${'0'.repeat(30)}${payee(3).slice(-4)}`.toLowerCase())
  expect(withLast({ to: twin, amount: 5n })).toEqual([['changed-address', twin]])
  expect(withLast(paid(7, 1003), { [payee(3)]: 'Ann', [payee(7)]: 'Bud' })).toEqual(apart)
})

test('a part is compared with all the parts that it overlaps, and their other payees are not called left out', () => {
  const history = [range(0, 150), range(150, 300), range(300, 301)]
  const second = compare([...range(149, 200), ...range(201, 299)], history, { days: [0, 0, 1] })
  expect(second).toMatchObject({ parts: [{ nonce: 0n }, { nonce: 1n }], elsewhere: { length: 150 } })
  expect(kindsOf(second)).toEqual([['left-out', payee(200)]])
  expect(compare(range(299, 301), history, { days: [0, 0, 1] })).toMatchObject({
    differences: [],
    same: { length: 2 },
  })
})

test('a payee who has moved to a queued part is not left out', () => {
  const own = [...range(0, 20), ...range(21, 60)]
  expect(compare(own, [range(0, 60)], { queue: [[paid(20), paid(99)]] }).differences).toEqual([])
})

test('it says when nothing is alike, and when what was not read may matter', () => {
  expect(compare(range(0, 4), [range(3, 9)])).toEqual({ standing: 'first' })
  expect(compare(range(0, 4), [], { lastUnread: 3n })).toEqual({ standing: 'unread' })
  expect(compare(range(0, 4), [[], range(0, 4)], { lastUnread: 2n }).isUnsure).toBe(true)
  expect(compare(range(0, 4), [[], range(0, 4)], { lastUnread: 0n }).isUnsure).toBe(false)
})
