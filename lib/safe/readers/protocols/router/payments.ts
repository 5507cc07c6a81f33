// Commands that pay out of the router's own balance.
import { type Address, parseAbiParameters } from 'viem'
import { amountOf, type Phrase, party, say } from '../../reader'
import { tokenOrCoin } from '../wording'
import {
  everything,
  fixed,
  nameOf,
  nameOfToken,
  noLessThan,
  percent,
  type ReadStep,
  recipientIn,
  type Setting,
  type Size,
  type Step,
  stepReader,
  tokenField,
  whole,
  wholeBalance,
} from './step'

function payOut(
  what: Phrase,
  token: Address | undefined,
  size: Size,
  written: Address,
  setting: Setting,
): Step {
  const to = recipientIn(setting, written)
  return {
    sentence: say`Send ${what} from the router to ${nameOf(setting, to)}`,
    fields: [['To', party(to)], ...tokenField('Token', token)],
    moves: [{ from: setting.router, to, token, size }],
  }
}

const payment = parseAbiParameters('address, address, uint256')

export const sweep = stepReader(payment, ([written, to, least], setting) => {
  const token = tokenOrCoin(written)
  return payOut(say`all that is left, ${noLessThan(token, least)},`, token, everything(least), to, setting)
})

export const transfer = stepReader(payment, ([written, to, amount], setting) => {
  const token = tokenOrCoin(written)
  return token && amount === wholeBalance
    ? payOut(say`all of ${party(token)}`, token, everything(), to, setting)
    : payOut([amountOf(token, amount)], token, fixed(amount), to, setting)
})

/** `all` is the figure that stands for the whole balance. */
export const payPortion = (all: bigint): ReadStep =>
  stepReader(payment, ([written, to, figure], setting) => {
    if (figure > all) return undefined
    const [token, portion] = [tokenOrCoin(written), (figure * whole) / all]
    return payOut(
      say`${percent(portion)} of ${nameOfToken(token)}`,
      token,
      { of: 'portion', portion },
      to,
      setting,
    )
  })

const wrapping = parseAbiParameters('address, uint256')

export const wrap = stepReader(wrapping, ([written, amount], setting) => {
  const [to, isAll] = [recipientIn(setting, written), amount === wholeBalance]
  const size = isAll ? everything() : fixed(amount)
  return {
    sentence: say`Wrap ${isAll ? "all of the router's native token" : amountOf(undefined, amount)}, for ${nameOf(setting, to)}`,
    fields: [['Receiver', party(to)]],
    moves: [{ from: setting.router, to, token: undefined, size, becomes: { token: 'wrapped' } }],
  }
})

export const unwrap = stepReader(wrapping, ([written, least], setting) => {
  const to = recipientIn(setting, written)
  return {
    sentence: say`Unwrap all that is left into ${noLessThan(undefined, least)}, for ${nameOf(setting, to)}`,
    fields: [['Receiver', party(to)]],
    moves: [
      { from: setting.router, to, token: 'wrapped', size: everything(least), becomes: { token: undefined } },
    ],
  }
})

export const checkBalance = stepReader(payment, ([holder, token, least]) => ({
  sentence: say`Check that ${party(holder)} holds ${noLessThan(token, least)}`,
  fields: [
    ['Holder', party(holder)],
    ['Token', party(token)],
  ],
}))
