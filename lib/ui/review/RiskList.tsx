import type { ReactNode } from 'react'
import { uniqueBy } from '../../core/lists'
import { type Risk, riskKey } from '../../safe/risks/risk'
import { Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'

const mostShown = 30

/** `isBlind` raises the lack of a simulation to a warning. For plain payments it is said in the simulation's place. */
export function RiskList({ risks, isBlind }: { risks: Risk[]; isBlind: boolean }): ReactNode {
  const isOwnGap = ({ code, subject }: Risk): boolean => code === 'not-simulated' && !subject
  const notes = risks.filter((risk) => risk.level === 'note' && !isOwnGap(risk))
  return (
    <>
      <Warnings risks={risks.filter((risk) => risk.level !== 'note' || (isBlind && isOwnGap(risk)))} />
      {notes.map((note) => (
        <p key={riskKey(note)} className="small muted">
          {note.title}. {note.why}
        </p>
      ))}
    </>
  )
}

function Warnings({ risks }: { risks: Risk[] }): ReactNode {
  const distinct = uniqueBy(risks, ({ title, why }) => title + why)
  // One of each kind is kept first, so that many of one kind cannot push another off the list.
  const kept = [...new Set([...uniqueBy(distinct, ({ code, level }) => code + level), ...distinct])].slice(
    0,
    mostShown,
  )
  if (kept.length === 0) return null
  return (
    <ul className="stack" aria-label="Risks">
      {distinct
        .filter((risk) => kept.includes(risk))
        .map(({ level, title, why }) => (
          <li key={title + why}>
            <Notice tone={level === 'grave' ? 'bad' : 'warn'}>
              <strong className="break">
                <Sentence>{title}</Sentence>
              </strong>
              <p className="break">{why}</p>
            </Notice>
          </li>
        ))}
      {distinct.length > mostShown && (
        <li className="muted">and {distinct.length - mostShown} more of the same kinds</li>
      )}
    </ul>
  )
}
