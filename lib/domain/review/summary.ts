import type { Risk } from '../../safe/risks/risk'
import type { Review, ShownAmount } from './review'

/** As much of a review as a row shows. */
export type Summary = Pick<Review, 'headline' | 'lacksWords'> & {
  /** What leaves and arrives, each with its sign. It is empty while that is not known. */
  amounts: (ShownAmount & { tone?: 'in' | 'out' })[]
  warnings: Pick<Risk, 'level' | 'title'>[]
}

const mostWarnings = 20

/** Cuts a long fraction four digits after its zeros, and marks the cut. The review has every digit. */
const briefly = (amount: string): string => amount.replace(/^(. [\d,]+\.0*[1-9]\d{3})\d{3,}/, '$1…')

/** What a simulation found, and else the sums of a transaction that only pays. */
function amountsOf({ forecasts, payments, simulation }: Review): Summary['amounts'] {
  if (simulation?.outcome !== 'succeeds')
    return payments.isAll
      ? payments.totals.map((total) => ({ ...total, text: `− ${total.text}`, tone: 'out' }))
      : []
  const lines = forecasts.find(({ title }) => !title)?.lines ?? []
  return lines.flatMap(({ change, text, worth, tone }) =>
    change && tone !== 'quiet' ? [{ token: change.token, text, worth, tone }] : [],
  )
}

export const summaryOf = (review: Review): Summary => ({
  headline: review.headline,
  lacksWords: review.lacksWords,
  amounts: amountsOf(review).map((amount) => ({ ...amount, text: briefly(amount.text) })),
  warnings: review.risks
    .filter(({ level }) => level !== 'note')
    .slice(0, mostWarnings)
    .map(({ level, title }) => ({ level, title })),
})
