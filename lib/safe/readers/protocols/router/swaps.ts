// Swaps in V2 and V3 pools.
import { type Address, getAddress, type Hex, parseAbiParameters, size, sliceHex } from 'viem'
import { toDecimal } from '../../../../core/amounts'
import { amountOf, type Field, party, say, text } from '../../reader'
import { numbered, optional } from '../wording'
import { pairOf } from './deployments'
import {
  atLeast,
  atMost,
  decodeInput,
  endless,
  everything,
  fixed,
  type Move,
  nameOf,
  noLessThan,
  type ReadStep,
  recipientIn,
  type Setting,
  type Size,
  type Step,
  wholeBalance,
} from './step'

type Terms = readonly [
  to: Address,
  exact: bigint,
  limit: bigint,
  path: unknown,
  isPaidByCaller: boolean,
  prices?: readonly bigint[],
]

/** From the token that is sold to the one that is bought. */
type Route = { pools: 'V2' | 'V3'; tokens: readonly Address[]; fees?: number[] }

export const poolFee = (millionths: number): string => `${toDecimal(BigInt(millionths), 4)}%`

export const priceFields = (prices: readonly bigint[] = []): Field[] =>
  optional(prices.some(Boolean), ['Lowest price of each hop, raw', numbered(prices.map(text))])

function swap(isExactIn: boolean, terms: Terms, route: Route, setting: Setting): Step | undefined {
  const [written, exact, limit, , isPaidByCaller, prices] = terms
  const { pools, tokens, fees } = route
  const [sold, bought] = [tokens[0], tokens.at(-1)]
  if (!sold || !bought || tokens.length < 2) return undefined
  const [from, to] = [isPaidByCaller ? setting.account : setting.router, recipientIn(setting, written)]
  const isBalance = isExactIn && exact === wholeBalance
  const input = isBalance
    ? say`the router's whole balance of ${party(sold)}`
    : !isExactIn
      ? say`at most ${amountOf(sold, limit)}`
      : exact === 0n && pools === 'V2'
        ? say`the ${party(sold)} that the pool was sent`
        : say`${amountOf(sold, exact)}`
  const output = isExactIn ? noLessThan(bought, limit) : say`${amountOf(bought, exact)}`
  // The caller then pays as much as the router holds, and anyone can add to that.
  const balance: Size = isPaidByCaller ? { of: 'amount', ...atMost(endless) } : everything()
  const move: Move = {
    from,
    to,
    token: sold,
    size: isBalance ? balance : isExactIn ? fixed(exact) : { of: 'amount', ...atMost(limit) },
    becomes: { token: bought, size: isExactIn ? { of: 'amount', ...atLeast(limit) } : fixed(exact) },
    pair: pools === 'V2' && setting.pairFactory ? pairOf(setting.pairFactory, tokens.slice(0, 2)) : undefined,
  }
  return {
    sentence: say`Swap ${input} for ${output} in ${pools} pools, for ${nameOf(setting, to)}`,
    fields: [
      ['Paid by', party(from)],
      ['Receiver', party(to)],
      ['Route', numbered(tokens.map(party))],
      ...optional(fees, ["The pools' fees", text(fees?.map(poolFee).join(', ') ?? '')]),
      ...priceFields(prices),
    ],
    moves: [move],
  }
}

const v2 = parseAbiParameters('address, uint256, uint256, address[], bool')
const v2Priced = parseAbiParameters('address, uint256, uint256, address[], bool, uint256[]')

export const v2Swap =
  (isExactIn: boolean): ReadStep =>
  (input, setting) => {
    const terms = decodeInput(v2, input) ?? decodeInput(v2Priced, input)
    return terms && swap(isExactIn, terms, { pools: 'V2', tokens: terms[3] }, setting)
  }

/** A token, and then a fee of three bytes and a token for each pool. It is written backwards for an exact output. */
function v3Route(path: Hex, isExactIn: boolean): Route | undefined {
  const hops = (size(path) - 20) / 23
  if (!Number.isInteger(hops) || hops < 1) return undefined
  const starts = Array.from({ length: hops + 1 }, (_, index) => 23 * (isExactIn ? index : hops - index))
  return {
    pools: 'V3',
    tokens: starts.map((start) => getAddress(sliceHex(path, start, start + 20))),
    fees: starts.filter((start) => start > 0).map((start) => Number(sliceHex(path, start - 3, start))),
  }
}

const v3 = parseAbiParameters('address, uint256, uint256, bytes, bool')
const v3Priced = parseAbiParameters('address, uint256, uint256, bytes, bool, uint256[]')

export const v3Swap =
  (isExactIn: boolean): ReadStep =>
  (input, setting) => {
    const terms = decodeInput(v3, input) ?? decodeInput(v3Priced, input)
    const route = terms && v3Route(terms[3], isExactIn)
    return terms && route && swap(isExactIn, terms, route, setting)
  }
