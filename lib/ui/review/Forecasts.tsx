import type { ReactNode } from 'react'
import type { Forecast, Review } from '../../domain/review/review'
import { Section } from '../kit/Layout'
import { Loading, Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { FieldList } from './FieldList'

function ForecastView({
  chainId,
  forecast: { title, lines, gaps, basis },
}: {
  chainId: number
  forecast: Forecast
}): ReactNode {
  return (
    <>
      {title && <h3 className="break">{title}</h3>}
      <ul className="stack">
        {lines.map(({ text, worth, tone, fields }, index) => (
          <li key={index} className="stack tight">
            {tone === 'quiet' ? (
              <span className="break muted">
                <Sentence>{text}</Sentence>
              </span>
            ) : (
              <strong className={`break ${tone === 'in' ? 'good' : ''}`}>
                <Sentence>{text}</Sentence>
              </strong>
            )}
            {worth && <span className="small muted">{worth}</span>}
            <FieldList chainId={chainId} fields={fields} />
          </li>
        ))}
      </ul>
      {gaps.map((gap) => (
        <Notice key={gap} tone="warn">
          {gap}
        </Notice>
      ))}
      {basis && <p className="small muted">{basis}</p>}
    </>
  )
}

export function Forecasts({
  chainId,
  review,
  isSimulating,
}: {
  chainId: number
  review: Review
  isSimulating: boolean
}): ReactNode {
  const gap =
    !review.isBlind && review.risks.find(({ code, subject }) => code === 'not-simulated' && !subject)
  if (!isSimulating && !gap && review.forecasts.length === 0) return null
  return (
    <Section card title="What will happen">
      {isSimulating && <Loading>Simulating on your node…</Loading>}
      {gap && (
        <Notice tone="warn">
          {gap.title}. {gap.why}
        </Notice>
      )}
      {review.forecasts.map((forecast, index) => (
        <ForecastView key={index} chainId={chainId} forecast={forecast} />
      ))}
    </Section>
  )
}
