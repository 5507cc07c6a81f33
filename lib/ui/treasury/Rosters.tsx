import { Download, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { count, quote, reveal } from '../../core/text'
import { timeAgo } from '../../core/time'
import type { Roster } from '../../domain/rosters'
import { Button, IconButton } from '../kit/Button'
import { download } from '../kit/files'
import { Section } from '../kit/Layout'
import { Failure, Loading } from '../kit/Notice'
import { offerToRestore } from '../state/offerToRestore'
import { useStoredRows } from '../state/stored'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function Rosters({ safe, onOpen }: { safe: string; onOpen(roster: Roster): void }): ReactNode {
  const { rows, isLoading, error } = useStoredRows('rosters', { group: safe })
  const action = useAction()
  const remove = ({ id, name }: Roster): Promise<void> =>
    action.run(async () =>
      offerToRestore(`Deleted the roster ${quote(name)}.`, await command('removeRoster', { id })),
    )
  return (
    <Section title="Rosters">
      <Failure error={error ?? action.error} />
      {isLoading && <Loading>Reading the rosters…</Loading>}
      {!isLoading && !error && rows.length === 0 && (
        <p className="muted">
          If you pay the same people again, preview their sheet and save it as a roster.
        </p>
      )}
      {rows.length > 0 && (
        <ul className="list">
          {rows.map((roster) => (
            <li key={roster.id} className="item">
              <span className="grow stack tight">
                <strong className="break">{reveal(roster.name)}</strong>
                <span className="small muted">
                  {count(roster.payments, 'payment')} · saved {timeAgo(roster.savedAt)}
                </span>
              </span>
              <Button
                aria-label={`Open ${reveal(roster.name)}`}
                onClick={() => action.run(() => onOpen(roster))}
              >
                Open
              </Button>
              <IconButton
                label={`Export ${reveal(roster.name)}`}
                onClick={() => download('roster.csv', roster.sheet)}
              >
                <Download />
              </IconButton>
              <IconButton label={`Delete ${reveal(roster.name)}`} onClick={() => remove(roster)}>
                <Trash2 />
              </IconButton>
            </li>
          ))}
        </ul>
      )}
    </Section>
  )
}
