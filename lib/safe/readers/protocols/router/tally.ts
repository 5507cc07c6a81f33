// Follows the commands with a range for each balance, so that the totals hold whatever the prices turn out to be.
import type { Address } from 'viem'
import { largest } from '../../../../core/lists'
import {
  type Coinage,
  endless,
  exactly,
  type Holder,
  type Move,
  type Range,
  type Size,
  type Step,
  whole,
} from './step'

export type Change = Range & { holder: Holder; token?: Address }
export type Fee = { party: Address; token?: Address; portion: bigint }

/** `wrapped` is the router's WETH. Where that is not known, it is counted with the coin. */
type Start = { account: Address; router: Address; value: bigint; wrapped?: Address }

/** Exchanges' own sites take up to this, all fees together. */
const usualFee = whole / 100n
const nothing = exactly(0n)

const smallest = (a: bigint, b: bigint): bigint => (a < b ? a : b)
const negated = ({ least, most }: Range): Range => ({ least: -most, most: -least })

const within = (range: Range, limits: Range): Range => {
  const least = largest(range.least, limits.least)
  return { least, most: largest(least, smallest(range.most, limits.most)) }
}

const share = ({ least, most }: Range, portion: bigint): Range => ({
  least: (largest(least, 0n) * portion) / whole,
  most: (largest(most, 0n) * portion + whole - 1n) / whole,
})

/** What each holder is left with, or has paid. Usual fees are listed apart. */
export function tally(
  steps: readonly Step[],
  { account, router, value, wrapped }: Start,
): { changes: Change[]; fees: Fee[] } {
  const balances = new Map<string, Change>()
  const fees: Fee[] = []
  let feesSoFar = 0n

  const resolve = (token: Coinage): Address | undefined => (token === 'wrapped' ? wrapped : token)
  const get = (holder: Holder, token?: Address): Range => balances.get(`${holder} ${token}`) ?? nothing

  function set(holder: Holder, token: Address | undefined, range: Range): void {
    // The router cannot pay what it does not hold.
    const { least, most } = holder === router ? within(range, { least: 0n, most: endless }) : range
    balances.set(`${holder} ${token}`, { holder, token, least, most })
  }

  function add(holder: Holder, token: Address | undefined, { least, most }: Range): void {
    const held = get(holder, token)
    set(holder, token, { least: held.least + least, most: held.most + most })
  }

  function withdraw(from: Holder, token: Address | undefined, size: Size): Range {
    const held = get(from, token)
    if (size.of === 'portion') {
      set(from, token, share(held, whole - size.portion))
      return share(held, size.portion)
    }
    const amount =
      size.of === 'amount' ? size : within(size.of === 'debt' ? negated(get('pools', token)) : held, size)
    if (size.of === 'balance') set(from, token, nothing)
    else add(from, token, negated(amount))
    return amount
  }

  function feeIn({ from, to, token, size, becomes }: Move): Fee | undefined {
    if (becomes || to === 'pools' || to === account || to === router || (from !== router && from !== 'pools'))
      return undefined
    const { least } = get(from, resolve(token))
    const flat = size.of === 'amount' && least > 0n ? (size.most * whole + least - 1n) / least : whole
    const portion = size.of === 'portion' ? size.portion : flat
    return feesSoFar + portion <= usualFee ? { party: to, token: resolve(token), portion } : undefined
  }

  function make(move: Move): void {
    const { from, to, size, becomes, pair } = move
    const [token, fee] = [resolve(move.token), feeIn(move)]
    const amount = withdraw(from, token, size)
    const [arriving, arrival] = becomes ? [resolve(becomes.token), becomes.size] : [token, size]
    if (pair) set(pair, token, nothing)
    if (fee) {
      fees.push(fee)
      feesSoFar += fee.portion
    } else if (arrival?.of === 'debt') set('pools', arriving, nothing)
    else add(to, arriving, becomes?.size?.of === 'amount' ? becomes.size : amount)
  }

  function run({ moves = [], steps = [], mayFail }: Step): void {
    const before = mayFail ? new Map(balances) : undefined
    moves.forEach(make)
    steps.forEach(run)
    for (const [key, after] of before ? balances : []) {
      const { least, most } = before?.get(key) ?? nothing
      balances.set(key, { ...after, least: smallest(least, after.least), most: largest(most, after.most) })
    }
  }

  add(account, undefined, exactly(-value))
  add(router, undefined, exactly(value))
  steps.forEach(run)
  const isLeft = ({ holder, least, most }: Change): boolean =>
    holder !== 'pools' && (least !== 0n || most !== 0n)
  return { changes: [...balances.values()].filter(isLeft), fees }
}
