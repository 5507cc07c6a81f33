import { type ReactNode, useState } from 'react'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'

/** Each place is sent as the digit that a number pad has there. */
const places = [
  ['7', 'Top left'],
  ['8', 'Top middle'],
  ['9', 'Top right'],
  ['4', 'Middle left'],
  ['5', 'Centre'],
  ['6', 'Middle right'],
  ['1', 'Bottom left'],
  ['2', 'Bottom middle'],
  ['3', 'Bottom right'],
]

const longestPin = 50

/** A Model One shows its digits shuffled, so the computer learns their places and never the PIN. */
export function PinPad({ onDone }: { onDone(places: string): void }): ReactNode {
  const [typed, setTyped] = useState('')
  const type = (text: string): void => setTyped(text.replace(/[^1-9]/g, '').slice(0, longestPin))
  return (
    <Form onSubmit={() => typed && onDone(typed)}>
      <Field
        label="PIN"
        type="password"
        hint="Your Trezor is locked, and shows its digits shuffled. Press the places where your digits stand there. Do not type the PIN itself."
        value={typed}
        onChange={type}
      />
      <div className="pin-pad">
        {places.map(([digit, label]) => (
          <Button key={digit} aria-label={label} onClick={() => type(typed + digit)}>
            •
          </Button>
        ))}
      </div>
      <Button kind="primary" type="submit" disabled={!typed}>
        Unlock
      </Button>
    </Form>
  )
}
