import { type ReactNode, useState } from 'react'
import { parseAddress } from '../../core/addresses'
import type { AddedSafe } from '../../protocol/safes'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { Notice } from '../kit/Notice'
import { Qr } from '../kit/Qr'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type Props = { safe: AddedSafe; onClose(): void }

export function ReceiveDialog({ safe, onClose }: Props): ReactNode {
  const { name } = useChain(safe.chainId)
  return (
    <Dialog title="Receive" onClose={onClose}>
      <div className="stack centered">
        <Qr text={safe.safe} label="QR code of the Safe's address" />
        <span className="mono">{safe.safe}</span>
      </div>
      <Notice tone="warn">Send only on {name}. On another network this address may not be your Safe.</Notice>
      <CopyButton text={safe.safe} label="Copy Address" />
    </Dialog>
  )
}

export function WatchTokenDialog({ safe, onClose }: Props): ReactNode {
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
