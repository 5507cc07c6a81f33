import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { rosterIdOf } from '../../domain/rosters'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { useStoredRows } from '../state/stored'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type Props = { safe: string; name?: string; write(): string; onSaved(name: string): void; onClose(): void }

export function SaveRosterDialog({ safe, write, onSaved, onClose, ...given }: Props): ReactNode {
  const [name, setName] = useState(given.name ?? '')
  const known = useStoredRows('rosters', { group: safe }).rows.find(({ id }) => id === rosterIdOf(safe, name))
  const saving = useAction()
  async function save(): Promise<void> {
    await command('saveRoster', { safe, name, sheet: write(), replaces: known !== undefined })
    onSaved(name.trim())
    onClose()
  }
  return (
    <Dialog title="Save as a roster" onClose={onClose}>
      <Form onSubmit={() => saving.run(save)}>
        <Field
          label="Name"
          autoFocus
          value={name}
          error={saving.error}
          hint={
            known
              ? `This replaces the roster of that name, which has ${count(known.payments, 'payment')}.`
              : 'It keeps the addresses as they are now, even if a contact or an ENS name changes.'
          }
          onChange={setName}
        />
        <Button kind="primary" type="submit" busy={saving.busy}>
          {known ? 'Replace the roster' : 'Save'}
        </Button>
      </Form>
    </Dialog>
  )
}
