import type { ReactNode } from 'react'
import { uniqueBy } from '../../core/lists'
import { type Risk, riskKey } from '../../safe/risks/risk'
import { Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'

const mostShown = 30

/** With more warnings than this, their reasons are folded, so that every title fits the first view. */
const mostExplained = 2

const isOwnGap = ({ code, subject }: Risk): boolean => code === 'not-simulated' && !subject

function Warning({ risk: { level, title, why }, isFolded }: { risk: Risk; isFolded: boolean }): ReactNode {
  const heading = (
    <strong className="break">
      <Sentence>{title}</Sentence>
    </strong>
  )
  const reason = <p className="small break">{why}</p>
  return (
    <Notice tone={level === 'grave' ? 'bad' : 'warn'}>
      {isFolded ? (
        <details>
          <summary>{heading}</summary>
          {reason}
        </details>
      ) : (
        <>
          {heading}
          {reason}
        </>
      )}
    </Notice>
  )
}

/** `isBlind` raises the lack of a simulation to a warning. For plain payments it is said in the simulation's place. */
export function RiskList({ risks, isBlind }: { risks: Risk[]; isBlind: boolean }): ReactNode {
  const warnings = risks.filter((risk) => risk.level !== 'note' || (isBlind && isOwnGap(risk)))
  const distinct = uniqueBy(warnings, ({ title, why }) => title + why)
  // One of each kind is kept first, so that many of one kind cannot push another off the list.
  const kept = [...new Set([...uniqueBy(distinct, ({ code, level }) => code + level), ...distinct])].slice(
    0,
    mostShown,
  )
  if (kept.length === 0) return null
  return (
    <ul className="risks" aria-label="Risks">
      {distinct
        .filter((risk) => kept.includes(risk))
        .map((risk, index) => (
          <li key={risk.title + risk.why}>
            <Warning risk={risk} isFolded={index > 0 && kept.length > mostExplained} />
          </li>
        ))}
      {distinct.length > mostShown && (
        <li className="muted">and {distinct.length - mostShown} more of the same kinds</li>
      )}
    </ul>
  )
}

/** What could not be checked. */
export const RiskNotes = ({ risks }: { risks: Risk[] }): ReactNode =>
  risks
    .filter((risk) => risk.level === 'note' && !isOwnGap(risk))
    .map((note) => (
      <p key={riskKey(note)} className="small muted break">
        {note.title}. {note.why}
      </p>
    ))
