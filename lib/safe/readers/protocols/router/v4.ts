// V4's swaps only run up credits and debts with the pools. Further actions pay and collect them.
import { type Address, type Hex, parseAbiParameters, zeroAddress } from 'viem'
import { amountOf, bytes, type Field, type Phrase, party, say, text } from '../../reader'
import { group, optional, tokenOrCoin } from '../wording'
import {
  atLeast,
  atMost,
  decodeInput,
  endless,
  everything,
  fixed,
  nameOf,
  nameOfToken,
  noLessThan,
  percent,
  type ReadStep,
  readSteps,
  recipientIn,
  type Setting,
  type Size,
  type Step,
  stepReader,
  tokenField,
  unknownStep,
  whole,
  wholeBalance,
} from './step'
import { poolFee, priceFields } from './swaps'

/** As an amount, zero stands for the whole credit or debt. */
const open = 0n
const changingFee = 0x800000

type Pool = { fee: number; spacing: number; hooks: Address; hookData: Hex }
type Swap = {
  tokens: Address[]
  pools: readonly Pool[]
  exact: bigint
  limit: bigint
  prices?: readonly bigint[]
}

const poolFields = ({ fee, spacing, hooks, hookData }: Pool, next: Address | undefined): Field[] => [
  ...tokenField('Gives', next && tokenOrCoin(next)),
  ['Fee', text(fee === changingFee ? 'set by its hooks' : poolFee(fee))],
  ['Tick spacing', text(spacing)],
  ...optional(hooks !== zeroAddress, ['Hooks', party(hooks)]),
  ...optional(hookData !== '0x', ['Data for the hooks', bytes(hookData)]),
]

function swap(isExactIn: boolean, { tokens, pools, exact, limit, prices }: Swap): Step | undefined {
  if (pools.length === 0) return undefined
  const [sold, bought] = [tokenOrCoin(tokens[0] as Address), tokenOrCoin(tokens.at(-1) as Address)]
  const trade = isExactIn
    ? say`${exact === open ? say`the whole credit in ${nameOfToken(sold)}` : amountOf(sold, exact)} for ${noLessThan(bought, limit)}`
    : say`at most ${amountOf(sold, limit)} for ${exact === open ? say`what is owed in ${nameOfToken(bought)}` : amountOf(bought, exact)}`
  const input: Size = !isExactIn
    ? { of: 'amount', ...atMost(limit) }
    : exact === open
      ? everything()
      : fixed(exact)
  // A pool that runs dry gives less than an exact output, and not every version of the router refuses that.
  const output: Size = isExactIn
    ? { of: 'amount', ...atLeast(limit) }
    : exact === open
      ? { of: 'debt', ...atMost(endless) }
      : { of: 'amount', ...atMost(exact) }
  return {
    sentence: say`Swap ${trade}`,
    fields: [
      ...tokenField('Token sold', sold),
      ...pools.map((pool, index): Field => [`Pool ${index + 1}`, group(poolFields(pool, tokens[index + 1]))]),
      ...priceFields(prices),
    ],
    moves: [
      { from: 'pools', to: 'pools', token: sold, size: input, becomes: { token: bought, size: output } },
    ],
  }
}

/** A router would take the other version's layout for different amounts, so a known one gets only its own. */
const byVersion = <A, B>({ version }: Setting, plain: A, priced: B): A | B | undefined =>
  version === undefined ? (plain ?? priced) : version === '2.0' ? plain : priced

const key = 'struct Key { address first; address second; uint24 fee; int24 spacing; address hooks; }'
const single = parseAbiParameters([
  '(Key key, bool sellsFirst, uint128 exact, uint128 limit, bytes hookData)',
  key,
])
const singlePriced = parseAbiParameters([
  '(Key key, bool sellsFirst, uint128 exact, uint128 limit, uint256 price, bytes hookData)',
  key,
])

const swapInOne =
  (isExactIn: boolean): ReadStep =>
  (input, setting) => {
    const [terms] = byVersion(setting, decodeInput(single, input), decodeInput(singlePriced, input)) ?? []
    if (!terms) return undefined
    const { first, second, ...pool } = terms.key
    return swap(isExactIn, {
      ...terms,
      tokens: terms.sellsFirst ? [first, second] : [second, first],
      pools: [{ ...pool, hookData: terms.hookData }],
      prices: 'price' in terms ? [terms.price as bigint] : [],
    })
  }

const hop = 'struct Hop { address token; uint24 fee; int24 spacing; address hooks; bytes hookData; }'
const path = parseAbiParameters(['(address token, Hop[] pools, uint128 exact, uint128 limit)', hop])
const pathPriced = parseAbiParameters([
  '(address token, Hop[] pools, uint256[] prices, uint128 exact, uint128 limit)',
  hop,
])

const swapAlong =
  (isExactIn: boolean): ReadStep =>
  (input, setting) => {
    const [terms] = byVersion(setting, decodeInput(path, input), decodeInput(pathPriced, input)) ?? []
    if (!terms) return undefined
    const others = terms.pools.map(({ token }) => token)
    return swap(isExactIn, {
      ...terms,
      tokens: isExactIn ? [terms.token, ...others] : [...others, terms.token],
    })
  }

function settle(
  what: Phrase,
  token: Address | undefined,
  size: Size,
  isPaidByCaller: boolean,
  setting: Setting,
): Step {
  // The coin always comes out of what the router was sent.
  const from = isPaidByCaller && token ? setting.account : setting.router
  // The caller then pays as much as the router holds, and anyone can add to that.
  const paid: Size =
    size.of === 'balance' && from !== setting.router ? { of: 'amount', ...atMost(endless) } : size
  return {
    sentence: say`Pay the pools ${what} from ${nameOf(setting, from)}`,
    fields: [['Paid by', party(from)], ...tokenField('Token', token)],
    moves: [{ from, to: 'pools', token, size: paid }],
  }
}

const take = (what: Phrase, token: Address | undefined, size: Size, to: Address, setting: Setting): Step => ({
  sentence: say`Send ${what} from the pools to ${nameOf(setting, to)}`,
  fields: [['To', party(to)], ...tokenField('Token', token)],
  moves: [{ from: 'pools', to, token, size }],
})

const limited = parseAbiParameters('address, uint256')
const taking = parseAbiParameters('address, address, uint256')

const actions: Record<number, ReadStep | undefined> = {
  6: swapInOne(true),
  7: swapAlong(true),
  8: swapInOne(false),
  9: swapAlong(false),
  11: stepReader(
    parseAbiParameters('address, uint256, bool'),
    ([written, amount, isPaidByCaller], setting) => {
      const token = tokenOrCoin(written)
      const [what, size]: [Phrase, Size] =
        amount === open
          ? [say`what is owed in ${nameOfToken(token)}`, { of: 'debt', ...atMost(endless) }]
          : amount === wholeBalance
            ? [say`the router's whole balance of ${nameOfToken(token)}`, everything()]
            : [[amountOf(token, amount)], fixed(amount)]
      return settle(what, token, size, isPaidByCaller, setting)
    },
  ),
  12: stepReader(limited, ([written, most], setting) => {
    const token = tokenOrCoin(written)
    const what = say`what is owed, at most ${amountOf(token, most)},`
    return settle(what, token, { of: 'debt', ...atMost(most) }, true, setting)
  }),
  14: stepReader(taking, ([written, recipient, amount], setting) => {
    const [token, to] = [tokenOrCoin(written), recipientIn(setting, recipient)]
    return amount === open
      ? take(say`the whole credit in ${nameOfToken(token)}`, token, everything(), to, setting)
      : take([amountOf(token, amount)], token, fixed(amount), to, setting)
  }),
  15: stepReader(limited, ([written, least], setting) => {
    const token = tokenOrCoin(written)
    return take(
      say`the whole credit, ${noLessThan(token, least)},`,
      token,
      everything(least),
      setting.account,
      setting,
    )
  }),
  16: stepReader(taking, ([written, recipient, bips], setting) => {
    const [token, portion] = [tokenOrCoin(written), (bips * whole) / 10_000n]
    if (portion > whole) return undefined
    const what = say`${percent(portion)} of the credit in ${nameOfToken(token)}`
    return take(what, token, { of: 'portion', portion }, recipientIn(setting, recipient), setting)
  }),
}

export const v4Swap = stepReader(parseAbiParameters('bytes, bytes[]'), ([codes, inputs], setting) => {
  const steps = readSteps(codes, inputs, (code, input) => {
    const read = actions[code]
    return read ? read(input, setting) : unknownStep('action', code, input)
  })
  return steps && { sentence: ['Trade in V4 pools'], fields: [], steps }
})
