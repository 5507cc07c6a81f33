import { type ReactNode, useState } from 'react'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'

type Props = { canTypeOnDevice: boolean; onDone(passphrase: string | undefined): void }

const mostBytes = 50

/** A device that can take the passphrase itself is left to do so, and this computer never sees it. */
export function PassphraseForm({ canTypeOnDevice, onDone }: Props): ReactNode {
  const [typed, setTyped] = useState('')
  if (canTypeOnDevice)
    return (
      <>
        <p>Does this account have a passphrase?</p>
        <div className="row wrap">
          <Button grow kind="primary" onClick={() => onDone(undefined)}>
            Type it on the Trezor
          </Button>
          <Button grow onClick={() => onDone('')}>
            No passphrase
          </Button>
        </div>
      </>
    )
  const isTooLong = new TextEncoder().encode(typed.normalize('NFKD')).length > mostBytes
  return (
    <Form onSubmit={() => isTooLong || onDone(typed)}>
      <Field
        label="Passphrase"
        type="password"
        hint="Leave it empty if this account has none. It goes only to the Trezor, and is not stored."
        error={isTooLong ? `A Trezor takes a passphrase of at most ${mostBytes} bytes.` : undefined}
        value={typed}
        onChange={setTyped}
      />
      <Button kind="primary" type="submit">
        Continue
      </Button>
    </Form>
  )
}
