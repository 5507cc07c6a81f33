import { type ReactNode, useState } from 'react'
import type { Contact } from '../../formats/addressBook'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, Select } from '../kit/Field'
import { useChains } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function ContactDialog({
  contact,
  onClose,
}: {
  contact: Partial<Contact>
  onClose(): void
}): ReactNode {
  const chains = useChains()
  const [chainId, setChainId] = useState(contact.chainId ?? 1)
  const [name, setName] = useState(contact.name ?? '')
  const [text, setText] = useState<string>(contact.address ?? '')
  const saving = useAction()
  const save = async (): Promise<void> =>
    command('saveContacts', {
      entries: [
        { chainId, name, address: contact.address ?? (await command('resolveRecipient', { chainId, text })) },
      ],
    }).then(onClose)
  return (
    <Dialog title={contact.name ? 'Rename' : 'New contact'} onClose={onClose}>
      <Form onSubmit={() => saving.run(save)}>
        <Field label="Name" maxLength={100} value={name} onChange={setName} />
        <Field
          label="Address"
          disabled={Boolean(contact.address)}
          value={text}
          error={saving.error}
          onChange={setText}
        />
        <Select
          label="Network"
          disabled={Boolean(contact.address)}
          value={chainId}
          options={chains.map((chain) => [String(chain.id), chain.name])}
          onChange={(id) => setChainId(Number(id))}
        />
        <Button kind="primary" type="submit" disabled={!name.trim()} busy={saving.busy}>
          Save
        </Button>
      </Form>
    </Dialog>
  )
}
