import { type ReactNode, useId, useMemo } from 'react'
import { count, quote } from '../../core/text'
import { type DecimalMark, decimalMarks, markNames, readNumber } from '../../formats/numbers'
import { assetKey, type PayoutFacts, planPayouts } from '../../formats/payoutPlan'
import type { PayoutSheet, SheetRow } from '../../formats/payoutSheet'
import { readRows } from '../../formats/payouts'
import { assetAmount, type Vocabulary } from '../../safe/describe'

type Props = {
  sheet: PayoutSheet
  /** A row whose amount can be read in two ways. */
  example?: SheetRow
  facts: PayoutFacts
  words: Vocabulary
  roundsDown?: boolean
  chosen?: DecimalMark
  onChoose(mark: DecimalMark): void
}

const mostTotals = 4

/** Asks once for the whole sheet, and shows what each answer would pay. */
export function NumberFormatQuestion({
  sheet,
  example,
  facts,
  words,
  roundsDown,
  chosen,
  onChoose,
}: Props): ReactNode {
  const name = useId()
  const outcomes = useMemo(
    () =>
      decimalMarks.map((mark) => ({
        mark,
        ...planPayouts(readRows({ ...sheet, mark }, { takesNames: true }), facts, { roundsDown }),
      })),
    [sheet, facts, roundsDown],
  )
  return (
    <fieldset className="stack tight">
      <legend>
        <strong>How are this sheet's numbers written?</strong>
      </legend>
      <div className="row wrap top">
        {outcomes.map(({ mark, rows, totals }) => {
          const wrong = rows.filter(({ problem }) => problem).length
          return (
            <label key={mark} className="check card grow">
              <input type="radio" name={name} checked={chosen === mark} onChange={() => onChoose(mark)} />
              <span className="stack tight break">
                <span>
                  With a {markNames[mark]}
                  {example && `: ${quote(example.cells.amount)} is ${readNumber(example.cells.amount, mark)}`}
                </span>
                {totals.slice(0, mostTotals).map((total) => (
                  <strong key={assetKey(total)}>Total {assetAmount(words, total, total.amount)}</strong>
                ))}
                {totals.length > mostTotals && (
                  <span>and {count(totals.length - mostTotals, 'more asset')}</span>
                )}
                {wrong > 0 && <span className="small muted">without {count(wrong, 'wrong row')}</span>}
              </span>
            </label>
          )
        })}
      </div>
    </fieldset>
  )
}
