import type { ReactNode } from 'react'
import { count } from '../../core/text'
import type { Total } from '../../formats/payoutPlan'
import { assetKey } from '../../formats/payoutPlan'
import type { Vocabulary } from '../../safe/describe'
import { assetAmount } from '../../safe/describe'

const mostShown = 8

export const isShort = ({ amount, held }: Total): boolean => amount > held

/** What the Safe lacks comes first, so that it is never among those left out. */
export function PayoutTotals({ words, totals }: { words: Vocabulary; totals: Total[] }): ReactNode {
  const shown = totals.toSorted((a, b) => Number(isShort(b)) - Number(isShort(a))).slice(0, mostShown)
  return (
    <ul className="row wrap totals" aria-label="Totals">
      {shown.map((total) => (
        <li key={assetKey(total)} className="card stack tight">
          <strong className={`break ${isShort(total) ? 'bad' : ''}`}>
            {assetAmount(words, total, total.amount)}
          </strong>
          <span className="small muted break">of {assetAmount(words, total, total.held)} held</span>
        </li>
      ))}
      {totals.length > mostShown && (
        <li className="muted">and {count(totals.length - mostShown, 'more asset')}</li>
      )}
    </ul>
  )
}
