import { type ReactNode, useState } from 'react'
import { allNetworks } from '../../core/schemas'
import { quote } from '../../core/text'
import type { Contact } from '../../formats/addressBook'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Dialog } from '../kit/Dialog'
import { Field, Form, Select } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { useChains } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { resolveField } from './resolveField'

export function ContactDialog({
  contact,
  onClose,
}: {
  contact: Partial<Contact>
  onClose(): void
}): ReactNode {
  const chains = useChains()
  const enabled = chains.filter((chain) => chain.enabled)
  const [chainId, setChainId] = useState(contact.chainId ?? 1)
  const [name, setName] = useState(contact.name ?? '')
  const [text, setText] = useState<string>(contact.address ?? '')
  const saving = useAction()
  const [rename, setRename] = useState<Contact & { was: string }>()

  // A name that moves to another network leaves the one that it had.
  const { chainId: home, address: own } = contact
  const left =
    own && home !== undefined && home !== chainId ? [{ chainId: home, address: own, name: '' }] : []
  const store = (entry: Contact): Promise<void> =>
    command('saveContacts', { entries: [...left, entry] }).then(onClose)

  async function save(): Promise<void> {
    const typedOn = chainId === allNetworks ? (home ?? enabled[0]?.id ?? 1) : chainId
    const address = own ?? (await resolveField('address', { chainId: typedOn, text }))
    const was = (await command('readNames', { chainId, addresses: [address] }))[address]
    if (was && was !== contact.name && was !== name.trim()) return setRename({ chainId, address, name, was })
    await store({ chainId, address, name })
  }

  if (rename)
    return (
      <Confirm
        title={`Rename ${quote(rename.was)}?`}
        verb="Rename"
        onConfirm={() => store(rename)}
        onClose={() => setRename(undefined)}
      >
        <p className="break">
          {rename.address} is already in the address book. It would become {quote(rename.name)}.
        </p>
      </Confirm>
    )
  return (
    <Dialog title={contact.name ? 'Rename' : 'New contact'} onClose={onClose}>
      <Form onSubmit={() => saving.run(save)}>
        <Field label="Name" maxLength={100} value={name} onChange={setName} />
        <Field
          label="Address"
          disabled={Boolean(contact.address)}
          value={text}
          error={saving.faultAt('address').error}
          onChange={setText}
        />
        <Select
          label="Network"
          value={chainId}
          hint={
            chainId === allNetworks &&
            "Use this for a person's own key. A Safe or another contract may not exist on other networks, and what is sent there can be lost."
          }
          options={[{ id: allNetworks, name: 'All networks' }, ...chains].map(({ id, name }) => [
            String(id),
            name,
          ])}
          onChange={(id) => setChainId(Number(id))}
        />
        <Failure error={saving.formError} />
        <Button kind="primary" type="submit" disabled={!name.trim()} busy={saving.busy}>
          Save
        </Button>
      </Form>
    </Dialog>
  )
}
