import { type ReactNode, useState } from 'react'
import { parseAddress } from '../../core/addresses'
import type { AddedSafe } from '../../protocol/safes'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function WatchTokenDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [text, setText] = useState('')
  const saving = useAction()
  return (
    <Dialog title="Watch a token" onClose={onClose}>
      <Form
        onSubmit={() =>
          saving.run(() => command('watchToken', { safe: safe.id, token: parseAddress(text) }).then(onClose))
        }
      >
        <Field
          label="Token address"
          placeholder="0x…"
          hint="Its balance is read from the node, with or without a backend."
          value={text}
          error={saving.error}
          onChange={setText}
        />
        <Button kind="primary" type="submit" busy={saving.busy}>
          Watch
        </Button>
      </Form>
    </Dialog>
  )
}
