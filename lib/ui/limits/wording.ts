import { describeDuration } from '../../core/dates'
import { assetAmount, symbolOf, type Vocabulary } from '../../safe/describe'
import { type Limit, type LimitRef, leftOf } from '../../safe/spendingLimits'

export const limitKey = ({ module, spender, token }: LimitRef): string =>
  `${module} ${spender} ${token ?? ''}`

export const assetOf = (words: Vocabulary, { token }: LimitRef): string =>
  token ? symbolOf(words, token) : words.currency.symbol

export const amountLeft = (words: Vocabulary, limit: Limit): string =>
  assetAmount(words, limit, leftOf(limit))

/** As in "every 7 days". */
export const howOften = (minutes: number): string =>
  minutes === 0 ? 'in all' : `every ${describeDuration(BigInt(minutes * 60)).replace(/^1 /, '')}`

export const dateAndTime = (milliseconds: number): string =>
  new Date(milliseconds).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export const whenItResets = ({ resetsAt }: Limit): string =>
  resetsAt ? `Resets ${dateAndTime(resetsAt * 1000)}` : 'Does not reset'
