import { type ReactNode, useState } from 'react'
import type { AccountSource } from '../../devices/device'
import { readPath } from '../../domain/derivationPaths'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Field, Form } from '../kit/Field'
import { faultOf } from './faults'
import type { Found } from './useAccounts'

type Props = { source: AccountSource; onFound(found: Found): void; onFault(error: unknown): void }

export function CustomPath({ source, onFound, onFault }: Props): ReactNode {
  const [typed, setTyped] = useState('')
  const [error, setError] = useState<string>()
  async function look(): Promise<void> {
    setError(undefined)
    try {
      const path = readPath(typed)
      onFound({ path, account: await source.address(path) })
      setTyped('')
    } catch (cause) {
      // A device refuses paths that it does not allow, and is then still usable.
      const { name, detail } = faultOf(cause)
      if (name === 'unforeseen') setError(detail)
      else onFault(cause)
    }
  }
  return (
    <Disclosure summary="Use a custom path">
      <Form onSubmit={look}>
        <Field
          label="Derivation path"
          className="mono"
          placeholder="m/44'/60'/0'/0/7"
          error={error}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">Add this account</Button>
      </Form>
    </Disclosure>
  )
}
