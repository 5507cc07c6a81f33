import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { count, quote, reveal } from '../../core/text'
import type { Row } from '../../domain/tables'
import { Button, IconButton } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { offerToRestore } from '../state/offerToRestore'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type SavedBatch = Row<'drafts'>

export function SavedBatches({
  drafts,
  onLoad,
}: {
  drafts: SavedBatch[]
  onLoad(draft: SavedBatch): void
}): ReactNode {
  const deleting = useAction()
  const remove = ({ id, name }: SavedBatch): Promise<void> =>
    deleting.run(async () =>
      offerToRestore(`Deleted the draft ${quote(name)}.`, await command('removeBatch', { id })),
    )
  return (
    <Section title="Saved drafts">
      <Failure error={deleting.error} />
      <ul className="list">
        {drafts.map((draft) => (
          <li key={draft.id} className="item">
            <strong className="grow break">{reveal(draft.name)}</strong>
            <Button kind="quiet" onClick={() => onLoad(draft)}>
              Load {count(draft.calls.length, 'call')}
            </Button>
            <IconButton label={`Delete ${reveal(draft.name)}`} onClick={() => remove(draft)}>
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ul>
    </Section>
  )
}
