import { type ReactNode, useState } from 'react'
import { invalid } from '../../core/errors'
import { inField } from '../../core/fields'
import { uint } from '../../core/schemas'
import { quote } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

function parseId(text: string): bigint {
  const id = uint.safeParse(text.trim().replace(/^#/, '')).data
  if (id === undefined) throw invalid(`${quote(text)} is not an NFT's id. Use a whole number, such as 42.`)
  return id
}

export function AddNftDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [collection, setCollection] = useState('')
  const [id, setId] = useState('')
  const adding = useAction()

  async function add(): Promise<void> {
    const nft = {
      token: await resolveField('collection', { chainId: safe.chainId, text: collection }),
      tokenId: await inField('id', () => parseId(id)),
    }
    await command('addNft', { safe: safe.id, nft })
    onClose()
  }

  return (
    <Dialog title="Add an NFT" onClose={onClose}>
      <Form onSubmit={() => adding.run(add)}>
        <p className="muted">For one that the list misses. It is shown for as long as the Safe holds it.</p>
        <AddressField
          chainId={safe.chainId}
          label="Collection address"
          {...adding.faultAt('collection')}
          value={collection}
          onChange={setCollection}
        />
        <Field
          label="Token id"
          inputMode="numeric"
          placeholder="42"
          value={id}
          onChange={setId}
          {...adding.faultAt('id')}
        />
        <Failure error={adding.formError} />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
      </Form>
    </Dialog>
  )
}
