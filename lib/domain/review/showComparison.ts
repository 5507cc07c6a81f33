import { count } from '../../core/text'
import { assetAmount, type Vocabulary } from '../../safe/describe'
import { type Comparison, compareWithLastTime, type Difference } from '../../safe/payoutDifferences'
import type { Paid } from '../../safe/payouts'
import { isLargeChange } from '../../safe/risks/ofDifferences'
import type { Case } from './case'
import type { ShownComparison, ShownDifference, ShownPayee } from './review'

const showPayee = (words: Vocabulary, payment: Paid): ShownPayee => ({
  to: payment.to,
  name: words.nameOf(payment.to),
  amount: assetAmount(words, payment, payment.amount),
})

const showDifference = (words: Vocabulary, difference: Difference): ShownDifference => ({
  kind: difference.kind,
  ...('now' in difference && { now: showPayee(words, difference.now) }),
  ...('before' in difference && { before: showPayee(words, difference.before) }),
  isWarning:
    difference.kind === 'changed-address' ||
    (difference.kind === 'changed-amount' && isLargeChange(difference)),
})

const rankOf = ({ kind, isWarning }: ShownDifference): number =>
  isWarning ? 0 : ['changed-address', 'new-payee', 'changed-amount', 'left-out'].indexOf(kind)

function showCompared(words: Vocabulary, comparison: Comparison & { standing: 'compared' }): ShownComparison {
  const { parts, same, differences, elsewhere, isUnsure } = comparison
  const date = new Date(parts[0]?.at ?? 0).toISOString().slice(0, 10)
  const nonces = `${parts.length > 1 ? 'nonces' : 'nonce'} ${parts.map(({ nonce }) => nonce).join(', ')}`
  return {
    standing: 'compared',
    title:
      differences.length > 0
        ? `${count(differences.length, 'difference')} from last time`
        : 'Same as last time',
    summary: `${count(same.length, 'payment is', 'payments are')} the same as on ${date} (${nonces}).`,
    doubt: isUnsure
      ? "Part of the Safe's history could not be read, so that may not be the last payout."
      : undefined,
    differences: differences.map((each) => showDifference(words, each)).sort((a, b) => rankOf(a) - rankOf(b)),
    elsewhere: elsewhere.map((payment) => showPayee(words, payment)),
  }
}

/** Nothing unless the case is a payout. A preview has not asked for the history yet. */
export function showComparison(
  words: Vocabulary,
  subject: Case,
  isPreview = false,
): ShownComparison | undefined {
  const { transaction } = subject
  const comparison =
    transaction && compareWithLastTime(transaction.fields.nonce, transaction.action, { ...subject, words })
  if (!comparison) return undefined
  if (comparison.standing === 'compared') return showCompared(words, comparison)
  const empty = { differences: [], elsewhere: [] }
  if (isPreview)
    return {
      ...empty,
      standing: 'pending',
      title: 'Since last time',
      summary: 'Comparing with earlier payouts…',
    }
  return comparison.standing === 'first'
    ? {
        ...empty,
        standing: 'first',
        title: 'Nothing to compare with',
        summary: 'There is no recent payout like this one to compare it with.',
      }
    : {
        ...empty,
        standing: 'unread',
        title: 'Not compared with last time',
        doubt:
          "The Safe's history could not be read far enough, so a changed amount or address would be missed.",
      }
}
