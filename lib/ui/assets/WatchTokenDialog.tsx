import { type ReactNode, useState } from 'react'
import { parseAddress } from '../../core/addresses'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Checkbox, Field, Form } from '../kit/Field'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function WatchTokenDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [text, setText] = useState('')
  const [inWallet, setInWallet] = useState(false)
  const wallet = useRows('connections').find(({ canSwitch }) => canSwitch)
  const connection = inWallet ? wallet?.id : undefined
  const saving = useAction()
  return (
    <Dialog title="Watch a token" onClose={onClose}>
      <Form
        onSubmit={() =>
          saving.run(() =>
            command('watchToken', { safe: safe.id, token: parseAddress(text), connection }).then(onClose),
          )
        }
      >
        <Field
          label="Token address"
          placeholder="0x…"
          hint="Its balance is read from the chain, and it is never hidden as spam."
          value={text}
          error={saving.error}
          onChange={setText}
        />
        {wallet && (
          <Checkbox
            label={`Also show it in ${reveal(wallet.name)}`}
            checked={inWallet}
            onChange={setInWallet}
          />
        )}
        <Button kind="primary" type="submit" busy={saving.busy}>
          Watch
        </Button>
      </Form>
    </Dialog>
  )
}
