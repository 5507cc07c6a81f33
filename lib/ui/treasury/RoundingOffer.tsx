import { type ReactNode, useMemo } from 'react'
import { count } from '../../core/text'
import { cutsOf, type PayoutFacts, planPayouts } from '../../formats/payoutPlan'
import type { ReadRow } from '../../formats/payoutSheet'
import { symbolOf, type Vocabulary } from '../../safe/describe'
import { Checkbox } from '../kit/Field'

type Props = {
  rows: ReadRow[]
  facts: PayoutFacts
  words: Vocabulary
  roundsDown: boolean
  onChange(roundsDown: boolean): void
}

/** For amounts that have more decimals than their token. */
export function RoundingOffer({ rows, facts, words, roundsDown, onChange }: Props): ReactNode {
  const cuts = useMemo(() => cutsOf(planPayouts(rows, facts, { roundsDown: true }).rows), [rows, facts])
  if (cuts.length === 0) return null
  const amounts = cuts.reduce((sum, each) => sum + each.rows, 0)
  const less = cuts.map(
    ({ token, cut }) => `${cut} ${token ? symbolOf(words, token) : words.currency.symbol}`,
  )
  return (
    <div className="card">
      <Checkbox
        label={`Round down ${count(amounts, 'amount')} with too many decimals`}
        hint={`That pays ${less.join(' and ')} less in all.`}
        checked={roundsDown}
        onChange={onChange}
      />
    </div>
  )
}
