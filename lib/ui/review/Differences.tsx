import { type ReactNode, useEffect, useRef, useState } from 'react'
import { count } from '../../core/text'
import type { Review, ShownDifference, ShownPayee } from '../../domain/review/review'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Section } from '../kit/Layout'
import { Notice, Tag } from '../kit/Notice'
import './differences.css'

const shownAtFirst = 6

const labels: Record<ShownDifference['kind'], string> = {
  'changed-address': 'Changed address',
  'changed-amount': 'Changed amount',
  'new-payee': 'New payee',
  'left-out': 'Left out',
}

function Difference({ kind, now, before, isWarning }: ShownDifference): ReactNode {
  const { to, name, amount } = (now ?? before) as ShownPayee
  return (
    <li className="difference">
      <p className="row wrap">
        <Tag tone={isWarning ? 'warn' : undefined}>{labels[kind]}</Tag>
        <strong className="break">{name}</strong>
        <span className="difference-amount break">
          {now && before && before.amount !== amount && <span className="muted">{before.amount} → </span>}
          {now ? <strong>{amount}</strong> : <span className="muted">was {amount}</span>}
        </span>
      </p>
      <p className="mono break">{to}</p>
      {before && before.to !== to && (
        <p className="small muted break">
          was {before.name} <span className="mono">{before.to}</span>
        </p>
      )}
    </li>
  )
}

function Listed({ differences }: { differences: ShownDifference[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  if (differences.length === 0) return null
  return (
    <>
      <ul className="differences" aria-label="Differences">
        {differences.slice(0, most).map((difference, index) => (
          <Difference key={index} {...difference} />
        ))}
      </ul>
      {differences.length > most && (
        <Button onClick={() => setMost(most * 10)}>
          Show more of the {count(differences.length, 'difference')}
        </Button>
      )}
    </>
  )
}

const tallyOf = (differences: ShownDifference[]): string =>
  Array.from(
    Map.groupBy(differences, ({ kind }) => kind),
    ([kind, { length }]) => `${labels[kind]}: ${length}`,
  ).join(' · ')

type Props = { review: Review; isChecking: boolean; retry(): void }

/** How a payout differs from the Safe's last one like it. */
export function Differences({ review: { comparison, payments }, isChecking, retry }: Props): ReactNode {
  // A review waits only seconds for the history. What came late is there for the next one.
  const hasRetried = useRef(false)
  useEffect(() => {
    if (!comparison?.doubt || hasRetried.current) return
    hasRetried.current = true
    retry()
  })
  if (!comparison || (comparison.standing === 'pending' && !isChecking)) return null
  const { standing, title, summary, doubt, differences, elsewhere } = comparison
  if (standing === 'pending' || standing === 'first') return <p className="small muted">{summary}</p>
  // The differences may push the forecast's amounts out of the first view.
  const totals = payments.isAll && differences.length > 0 && (
    <strong className="break">{payments.totals.map(({ text }) => text).join(' + ')} in all</strong>
  )
  return (
    <Section card title={title} actions={totals}>
      {doubt && (
        <Notice tone="warn">
          <div className="row spread">
            {doubt}
            <Button onClick={retry}>Read again</Button>
          </div>
        </Notice>
      )}
      {differences.length > shownAtFirst && <p className="small strong">{tallyOf(differences)}</p>}
      <Listed differences={differences} />
      {summary && <p className="small muted">{summary}</p>}
      {elsewhere.length > 0 && (
        <Disclosure
          summary={`${count(elsewhere.length, 'more payee')} of last time: in another part, or left out`}
        >
          {elsewhere.map(({ to, name, amount }) => (
            <p key={to + amount} className="small break">
              {name} <span className="mono">{to}</span> got {amount}
            </p>
          ))}
        </Disclosure>
      )}
    </Section>
  )
}
