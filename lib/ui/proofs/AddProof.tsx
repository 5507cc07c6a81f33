import { type ReactNode, useState } from 'react'
import type { KeyClaim } from '../../safe/keyProof'
import { Button } from '../kit/Button'
import { Form, TextArea } from '../kit/Field'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type Props = { asked?: Omit<KeyClaim, 'date'>; onCheck?(): void; onAdded(claim: KeyClaim): void }

export function AddProof({ asked, onCheck, onAdded }: Props): ReactNode {
  const [text, setText] = useState('')
  const action = useAction()
  async function add(): Promise<void> {
    onCheck?.()
    onAdded(await command('addProof', { text, asked }))
    setText('')
  }
  return (
    <Form onSubmit={() => action.busy || action.run(add)}>
      <TextArea
        label={asked ? 'Their proof or signature' : 'Their proof'}
        placeholder={`web+shards:key-proof#…${asked ? ' or 0x…' : ''}`}
        rows={3}
        value={text}
        error={action.error}
        onChange={setText}
      />
      <Button kind={asked && 'primary'} type="submit" busy={action.busy} disabled={!text.trim()}>
        Check the proof
      </Button>
    </Form>
  )
}
