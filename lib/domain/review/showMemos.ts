import { reveal } from '../../core/text'
import { type Memo, memoTaker, paidIn } from '../../safe/payouts'
import type { Tokens } from '../../safe/tokens'
import type { Case } from './case'
import { callsOf } from './payments'
import { memoLabel, type Review } from './review'

/** Puts each memo beside its payment. It comes after the judge, who never sees one. */
export function withMemosShown(
  review: Review,
  { transaction, safe }: Case,
  tokens: Tokens,
  memos: readonly Memo[] = [],
): Review {
  if (!transaction || memos.length === 0) return review
  const take = memoTaker(memos)
  const texts = callsOf(transaction.action).map((action) =>
    paidIn(action, safe, tokens)
      .flatMap((payment) => take(payment) ?? [])
      .map(({ text }) => reveal(text)),
  )
  return {
    ...review,
    calls: review.calls.map((call, index) => ({
      ...call,
      fields: [...call.fields, ...(texts[index] ?? []).map((value) => ({ label: memoLabel, value }))],
    })),
    tables: review.tables.map((table) => ({
      ...table,
      rows: table.rows.map((row) => ({ ...row, memo: texts[row.number - 1]?.[0] })),
    })),
  }
}
