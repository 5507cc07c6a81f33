import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { AddressField } from '../addresses/AddressField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Checkbox, Form } from '../kit/Field'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function WatchTokenDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [text, setText] = useState('')
  const [inWallet, setInWallet] = useState(false)
  const wallet = useRows('connections').find(({ canSwitch }) => canSwitch)
  const connection = inWallet ? wallet?.id : undefined
  const saving = useAction()

  async function watch(): Promise<void> {
    const token = await command('resolveRecipient', { chainId: safe.chainId, text })
    await command('watchToken', { safe: safe.id, token, connection })
    onClose()
  }

  return (
    <Dialog title="Watch a token" onClose={onClose}>
      <Form onSubmit={() => saving.run(watch)}>
        <AddressField
          chainId={safe.chainId}
          label="Token address"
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
