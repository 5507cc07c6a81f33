import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import type { Consent } from '../../domain/team/consents'
import { Section } from '../kit/Layout'
import './team.css'

const mostShown = 200

const groups: Record<Consent['kind'], { title: string; warning: string }> = {
  server: {
    title: 'Nodes and servers: only with your consent',
    warning:
      'A node can lie about balances, owners and what a call does. Accept only what your team runs or trusts.',
  },
  name: {
    title: 'Names that you already know: only with your consent',
    warning:
      'A known name on another address is how payments are diverted. Confirm each with its owner, in another way than this file came.',
  },
}

type Props = { consents: Consent[]; accepted: string[]; onChange(accepted: string[]): void }

function Group({ kind, consents, accepted, onChange }: Props & Pick<Consent, 'kind'>): ReactNode {
  const own = consents.filter((consent) => consent.kind === kind)
  if (own.length === 0) return null
  return (
    <Section card title={groups[kind].title}>
      <p className="small muted">{groups[kind].warning}</p>
      {own.slice(0, mostShown).map(({ key, what, from, to }) => (
        <label key={key} className="check consent">
          <input
            type="checkbox"
            checked={accepted.includes(key)}
            onChange={({ target }) =>
              onChange(target.checked ? [...accepted, key] : accepted.filter((each) => each !== key))
            }
          />
          <span className="stack tight">
            <strong>{reveal(what)}</strong>
            {from && (
              <span className="small">
                Now: <span className="mono">{reveal(from)}</span>
              </span>
            )}
            <span className="small">
              {from && 'In the file: '}
              <span className="mono">{reveal(to)}</span>
            </span>
          </span>
        </label>
      ))}
      {own.length > mostShown && (
        <p className="muted">
          {own.length - mostShown} more stay as they are. Import the file again to see them.
        </p>
      )}
    </Section>
  )
}

/** What the import leaves as it is, unless the user ticks it. */
export const Consents = (props: Props): ReactNode => (
  <>
    <Group kind="server" {...props} />
    <Group kind="name" {...props} />
  </>
)
