import { BookUser, Download, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { unique } from '../../core/lists'
import { allNetworks } from '../../core/schemas'
import { count, quote, reveal } from '../../core/text'
import { contactsIn } from '../../domain/contactNames'
import { type Contact, writeAddressBook } from '../../formats/addressBook'
import { Button, IconButton } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Field } from '../kit/Field'
import { download, FileButton, readFile } from '../kit/files'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice, Tag } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { offerToRestore } from '../state/offerToRestore'
import { useStoredRows } from '../state/stored'
import { useChains, useCurrentSafe, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { ContactDialog } from './ContactDialog'
import { FullAddress } from './FullAddress'

const mostRenamesShown = 10

export function AddressBook(): ReactNode {
  const { rows: books, isLoading, error } = useStoredRows('contacts')
  const chains = useChains()
  const chainId = useCurrentSafe()?.chainId
  const [search, setSearch] = useState('')
  const [editing, setEditing] = useState<Partial<Contact>>()
  const [imported, setImported] = useState<ResultOf<'importNames'>>()
  const renames = imported?.renames ?? []
  const action = useAction()
  const entries = useMemo(() => contactsIn(books).sort((a, b) => a.name.localeCompare(b.name)), [books])
  const inUse = unique(useSafes().map((safe) => safe.chainId))
  const networkOf = (id: number): string =>
    id === allNetworks ? 'All networks' : (chains.find((chain) => chain.id === id)?.name ?? `Chain ${id}`)
  const shown = entries.filter(({ name, address }) =>
    `${name} ${address}`.toLowerCase().includes(search.trim().toLowerCase()),
  )
  const remove = (contact: Contact): Promise<void> =>
    action.run(async () =>
      offerToRestore(`Removed ${quote(contact.name)}.`, await command('removeContact', contact)),
    )
  const actions = (
    <>
      <FileButton
        label="Import"
        onFile={(file) =>
          action.run(async () =>
            setImported(await command('importNames', { text: await readFile(file), keepsNames: true })),
          )
        }
      />
      <Button
        disabled={isLoading || Boolean(error) || entries.length === 0}
        onClick={() => download('address-book.csv', writeAddressBook(entries, inUse))}
      >
        <Download aria-hidden /> Export
      </Button>
      <Button kind="primary" onClick={() => setEditing({ chainId })}>
        New contact
      </Button>
    </>
  )
  return (
    <Page title="Address book" fills actions={actions}>
      <Failure error={action.error ?? error} />
      {imported && !action.error && (
        <Notice tone={imported.warnings.length > 0 ? 'warn' : 'good'}>
          {[
            `Imported ${count(imported.names, 'name')} and ${count(imported.safes, 'Safe')}.`,
            ...imported.warnings,
          ].join('\n')}
        </Notice>
      )}
      <Field label="Search contacts" hideLabel placeholder="Search" value={search} onChange={setSearch} />
      {shown.length === 0 ? (
        isLoading ? (
          <Loading>Loading contacts…</Loading>
        ) : (
          <Empty icon={BookUser} title="No contact here">
            Import Safe{'{Wallet}'}'s address book, or its data export to bring your Safes too.
          </Empty>
        )
      ) : (
        <VirtualList
          label="Contacts"
          items={shown}
          render={(entry) => (
            <div className="item wordy">
              <div className="grow">
                <FullAddress {...entry} />
              </div>
              <Tag>{networkOf(entry.chainId)}</Tag>
              <IconButton label={`Rename ${reveal(entry.name)}`} onClick={() => setEditing(entry)}>
                <Pencil />
              </IconButton>
              <IconButton label={`Remove ${reveal(entry.name)}`} onClick={() => remove(entry)}>
                <Trash2 />
              </IconButton>
            </div>
          )}
        />
      )}
      {editing && <ContactDialog contact={editing} onClose={() => setEditing(undefined)} />}
      {imported && renames.length > 0 && (
        <Confirm
          title={`Replace ${count(renames.length, 'name')}?`}
          verb="Use the file's names"
          onConfirm={async () => {
            await command('saveContacts', { entries: renames })
            setImported({ ...imported, names: imported.names + renames.length })
          }}
          onClose={() => setImported((latest) => latest && { ...latest, renames: [] })}
        >
          <p>The file has other names for addresses that you have named. Cancel keeps yours.</p>
          <ul className="break">
            {renames.slice(0, mostRenamesShown).map(({ chainId, address, was, name }) => (
              <li key={`${chainId} ${address}`}>
                {quote(was)} becomes {quote(name)}
              </li>
            ))}
            {renames.length > mostRenamesShown && <li>and {renames.length - mostRenamesShown} more</li>}
          </ul>
        </Confirm>
      )}
    </Page>
  )
}
