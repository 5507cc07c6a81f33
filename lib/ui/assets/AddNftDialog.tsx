import { type ReactNode, useState } from 'react'
import { parseAddress } from '../../core/addresses'
import { invalid } from '../../core/errors'
import { uint } from '../../core/schemas'
import { quote } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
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
    const nft = { token: parseAddress(collection), tokenId: parseId(id) }
    await command('addNft', { safe: safe.id, nft })
    onClose()
  }

  return (
    <Dialog title="Add an NFT" onClose={onClose}>
      <Form onSubmit={() => adding.run(add)}>
        <p className="muted">For one that the list misses. It is shown for as long as the Safe holds it.</p>
        <Field label="Collection address" placeholder="0x…" value={collection} onChange={setCollection} />
        <Field label="Token id" inputMode="numeric" placeholder="42" value={id} onChange={setId} />
        <Failure error={adding.error} />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
      </Form>
    </Dialog>
  )
}
