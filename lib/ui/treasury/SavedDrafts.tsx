import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count, quote, reveal } from '../../core/text'
import type { Row } from '../../domain/tables'
import { Button, IconButton } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Section } from '../kit/Layout'
import { command } from '../state/worker'

type Draft = Row<'drafts'>

export function SavedDrafts({ drafts, onLoad }: { drafts: Draft[]; onLoad(draft: Draft): void }): ReactNode {
  const [deleting, setDeleting] = useState<Draft>()
  return (
    <Section title="Saved drafts">
      <ul className="list">
        {drafts.map((draft) => (
          <li key={draft.id} className="item">
            <strong className="grow clip">{reveal(draft.name)}</strong>
            <Button kind="quiet" onClick={() => onLoad(draft)}>
              Load {count(draft.calls.length, 'call')}
            </Button>
            <IconButton label={`Delete ${reveal(draft.name)}`} onClick={() => setDeleting(draft)}>
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ul>
      {deleting && (
        <Confirm
          title={`Delete the draft ${quote(deleting.name)}?`}
          verb="Delete"
          onConfirm={() => command('removeDraft', { id: deleting.id })}
          onClose={() => setDeleting(undefined)}
        >
          <p>Its {count(deleting.calls.length, 'call')} will be lost.</p>
        </Confirm>
      )}
    </Section>
  )
}
