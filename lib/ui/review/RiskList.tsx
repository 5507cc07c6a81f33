import type { ReactNode } from 'react'
import { uniqueBy } from '../../core/lists'
import type { Risk } from '../../safe/risks'
import { Notice } from '../kit/Notice'

const mostShown = 30

export function RiskList({ risks }: { risks: Risk[] }): ReactNode {
  return (
    <>
      <Warnings risks={risks.filter(({ level }) => level !== 'note')} />
      {risks.map(
        ({ level, why }) =>
          level === 'note' && (
            <p key={why} className="small muted">
              {why}
            </p>
          ),
      )}
    </>
  )
}

function Warnings({ risks }: { risks: Risk[] }): ReactNode {
  // One of each kind comes first, so that many of one kind cannot push another off the list.
  const shown = uniqueBy(
    [...uniqueBy(risks, ({ code, level }) => code + level), ...risks],
    ({ title, why }) => title + why,
  )
    .slice(0, mostShown)
    .sort((a, b) => Number(b.level === 'grave') - Number(a.level === 'grave'))
  if (shown.length === 0) return null
  return (
    <ul className="stack" aria-label="Risks">
      {shown.map(({ level, title, why }) => (
        <li key={title + why}>
          <Notice tone={level === 'grave' ? 'bad' : 'warn'}>
            <strong>{title}</strong>
            <p>{why}</p>
          </Notice>
        </li>
      ))}
      {risks.length > mostShown && (
        <li className="muted">and {risks.length - mostShown} more of the same kinds</li>
      )}
    </ul>
  )
}
