import type { ReactNode } from 'react'
import type { Forecast, ForecastLine, Review } from '../../domain/review/review'
import { LargeAmount } from '../kit/Amount'
import { Disclosure } from '../kit/Disclosure'
import { Section } from '../kit/Layout'
import { Loading, Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { FieldList } from './FieldList'

function Line({ chainId, line }: { chainId: number; line: ForecastLine }): ReactNode {
  const { text, tone, fields } = line
  return (
    <li className="stack tight">
      <span className={`break ${tone === 'quiet' ? 'muted' : 'strong'}`}>
        <Sentence>{text}</Sentence>
      </span>
      <FieldList chainId={chainId} fields={fields} />
    </li>
  )
}

/** All the amounts come first, so that no list of addresses can push one out of view. */
function ForecastView({ chainId, forecast }: { chainId: number; forecast: Forecast }): ReactNode {
  const { title, lines, gaps, basis } = forecast
  const changes = lines.filter(({ change }) => change)
  const others = lines.filter(({ change }) => !change)
  const listOf = (some: ForecastLine[]): ReactNode =>
    some.length > 0 && (
      <ul className="stack">
        {some.map((line, index) => (
          <Line key={index} chainId={chainId} line={line} />
        ))}
      </ul>
    )
  const traced = changes.filter(({ fields }) => fields.length > 0)
  return (
    <>
      {title && <h3 className="break">{title}</h3>}
      {changes.map(({ change, fields: _, ...amount }, index) => (
        <LargeAmount key={index} chainId={chainId} token={change?.token} {...amount} />
      ))}
      {gaps.map((gap) => (
        <Notice key={gap} tone="warn">
          {gap}
        </Notice>
      ))}
      {listOf(others)}
      {traced.length > 0 &&
        (traced.every(({ change }) => change?.isAsWritten) ? (
          <Disclosure summary="It reaches the recipients as written">{listOf(traced)}</Disclosure>
        ) : (
          <div className="stack trail">
            <p className="small muted strong">In detail</p>
            {listOf(traced)}
          </div>
        ))}
      {basis && <p className="small muted">{basis}</p>}
    </>
  )
}

/** Until a simulation has told more, and if none can. */
function Written({ chainId, payments }: { chainId: number } & Pick<Review, 'payments'>): ReactNode {
  return payments.totals.map((total) => (
    <LargeAmount key={total.token ?? ''} chainId={chainId} {...total} text={`− ${total.text}`} />
  ))
}

function writtenNote({ payments, simulation }: Review): string {
  const what = payments.isAll ? 'its payments' : 'its plain payments alone'
  return simulation?.outcome === 'fails'
    ? `This is the sum of ${what}. Since it would fail, none would be made.`
    : `This is the sum of ${what}, as they are written.`
}

type Props = { chainId: number; review: Review; isSimulating: boolean }

export function Forecasts({ chainId, review, isSimulating }: Props): ReactNode {
  const gap =
    !review.isBlind && review.risks.find(({ code, subject }) => code === 'not-simulated' && !subject)
  const showsWritten = review.simulation?.outcome !== 'succeeds' && review.payments.totals.length > 0
  if (!isSimulating && !gap && !showsWritten && review.forecasts.length === 0) return null
  return (
    <Section card title="What will happen">
      {showsWritten && <Written chainId={chainId} payments={review.payments} />}
      {showsWritten && !(isSimulating && review.payments.isAll) && (
        <p className="small muted">{writtenNote(review)}</p>
      )}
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
