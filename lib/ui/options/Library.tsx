import { BookOpen, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { inField } from '../../core/fields'
import { count, reveal, shorten } from '../../core/text'
import { AddressField } from '../addresses/AddressField'
import { FullAddress } from '../addresses/FullAddress'
import { resolveField } from '../addresses/resolveField'
import { Button, IconButton } from '../kit/Button'
import { Form, Select, TextArea } from '../kit/Field'
import { download, dropTarget, FileButton, readFile } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { offerToRestore } from '../state/offerToRestore'
import { useStoredRows } from '../state/stored'
import { useEnabledChains } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, type InputOf } from '../state/worker'

type Entry = InputOf<'removeFromLibrary'>[0]

function AbiForm(): ReactNode {
  const chains = useEnabledChains()
  const [form, setForm] = useState({ chain: '', address: '', text: '' })
  const chain = form.chain || String(chains[0]?.id ?? 1)
  const chainId = Number(chain)
  const { run, busy, faultAt } = useAction()
  async function save(): Promise<void> {
    const address = await resolveField('address', { chainId, text: form.address })
    await inField('abi', () => command('saveAbi', { chainId, address, text: form.text }))
    setForm({ ...form, address: '', text: '' })
  }
  return (
    <Form onSubmit={() => run(save)}>
      <Select
        label="Network"
        value={chain}
        options={chains.map(({ id, name }) => [String(id), reveal(name)])}
        onChange={(next) => setForm({ ...form, chain: next })}
      />
      <AddressField
        label="Contract"
        chainId={chainId}
        value={form.address}
        onChange={(address) => setForm({ ...form, address })}
        {...faultAt('address')}
      />
      <TextArea
        label="ABI"
        rows={4}
        hint="JSON, a compiler's artifact, or one signature on each line. It replaces any that this contract has."
        value={form.text}
        onChange={(text) => setForm({ ...form, text })}
        {...faultAt('abi')}
      />
      <Button type="submit" busy={busy}>
        Save the ABI
      </Button>
    </Form>
  )
}

export function Library(): ReactNode {
  const [abis, descriptors] = [useStoredRows('abis'), useStoredRows('descriptors')]
  const chains = useEnabledChains()
  const [added, setAdded] = useState<number>()
  const { run, error } = useAction()
  const load = (file: File): Promise<void> =>
    run(async () => {
      setAdded(undefined)
      setAdded(await command('importLibrary', { text: await readFile(file) }))
    })
  const remove = (label: string, entry: Entry): ReactNode => (
    <IconButton
      label={`Remove ${label}`}
      onClick={() =>
        run(async () => offerToRestore(`Removed ${label}.`, await command('removeFromLibrary', entry)))
      }
    >
      <Trash2 />
    </IconButton>
  )
  const isLoading = abis.isLoading || descriptors.isLoading
  const isEmpty = abis.rows.length + descriptors.rows.length === 0
  const actions = (
    <>
      <FileButton label="Import" onFile={load} />
      <Button
        disabled={isEmpty}
        onClick={() => run(async () => download('library.json', await command('exportLibrary')))}
      >
        Export
      </Button>
    </>
  )
  return (
    <div {...dropTarget(load)}>
      <Page title="Contracts" narrow actions={actions}>
        <p className="muted">
          With an ABI, a review names a contract's functions. With an ERC-7730 descriptor, it words them.
          Import a descriptor, or the library that a co-owner exported. Neither can take a warning away.
        </p>
        <Failure error={error ?? abis.error ?? descriptors.error} />
        {added !== undefined && (
          <Notice tone="good">
            {added > 0
              ? `Added ${count(added, 'entry', 'entries')}.`
              : 'Nothing was added. For each contract in it you have an entry already, which stays.'}
          </Notice>
        )}
        {isLoading && <Loading>Loading…</Loading>}
        {!isLoading && isEmpty && <Empty icon={BookOpen} title="No contracts of your own yet" />}
        {!isEmpty && (
          <ul className="list">
            {abis.rows.map(({ id, chainId, address, abi, verifiedBy }) => (
              <li key={id} className="item">
                <span className="grow stack tight">
                  <FullAddress chainId={chainId} address={address} />
                  <span className="small muted">
                    {reveal(chains.find((chain) => chain.id === chainId)?.name ?? `Chain ${chainId}`)} · ABI
                    with {count(abi.filter(({ type }) => type === 'function').length, 'function')}
                    {verifiedBy && `, verified by ${verifiedBy}`}
                  </span>
                </span>
                {remove(`the ABI of ${address}`, { table: 'abis', id })}
              </li>
            ))}
            {descriptors.rows.map(({ id, title, bindings }) => (
              <li key={id} className="item">
                <span className="grow stack tight">
                  <strong className="break">{reveal(shorten(title))}</strong>
                  <span className="small muted break">
                    Descriptor for{' '}
                    {bindings.length > 1
                      ? count(bindings.length, 'contract')
                      : bindings[0]?.replace(/^(\d+):(.+)/, '$2 on chain $1')}
                  </span>
                </span>
                {remove(reveal(shorten(title)), { table: 'descriptors', id })}
              </li>
            ))}
          </ul>
        )}
        <Section card title="Add an ABI">
          <AbiForm />
        </Section>
      </Page>
    </div>
  )
}
