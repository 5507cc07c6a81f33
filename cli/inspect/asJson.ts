// The fields are listed here because they are a published format, and the screens' own may change.
import type {
  Forecast,
  ShownCall,
  ShownComparison,
  ShownField,
  ShownPayee,
} from '../../lib/domain/review/review'
import type { Outcome } from './inspectFiles'

const fieldJson = ({ label, value, fields }: ShownField): object => ({
  label,
  value,
  fields: fields?.map(fieldJson),
})

const callJson = ({ reading, source, text, fields, calls }: ShownCall): object => ({
  reading,
  source,
  text,
  fields: fields.map(fieldJson),
  calls: calls.map(callJson),
})

const forecastJson = ({ title, lines, gaps, basis }: Forecast): object => ({
  title,
  lines: lines.map(({ text, fields }) => ({ text, fields: fields.map(fieldJson) })),
  gaps,
  basis,
})

const payeeJson = ({ to, amount }: ShownPayee): object => ({ to, amount })

const comparisonJson = ({ standing, summary, doubt, differences, elsewhere }: ShownComparison): object => ({
  standing,
  summary,
  doubt,
  differences: differences.map(({ kind, now, before }) => ({
    kind,
    now: now && payeeJson(now),
    before: before && payeeJson(before),
  })),
  elsewhere: elsewhere.map(payeeJson),
})

export function asJson(outcome: Outcome): object {
  if ('error' in outcome) return { error: outcome.error }
  const { review, proposal } = outcome
  const note = proposal?.context?.note
  const report = note ? { ...outcome.report, note } : outcome.report
  if (!review) return report
  return {
    ...report,
    review: {
      headline: review.headline,
      calls: review.calls.map(callJson),
      risks: review.risks.map(({ code, subject, level, title, why }) => ({
        code,
        subject,
        level,
        title,
        why,
      })),
      comparison: review.comparison && comparisonJson(review.comparison),
      forecasts: review.forecasts.map(forecastJson),
    },
  }
}
