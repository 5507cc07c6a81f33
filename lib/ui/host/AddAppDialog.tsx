import { type ReactNode, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { go, routes } from '../shell/routes'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function AddAppDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [url, setUrl] = useState('')
  const adding = useAction()
  const add = (withoutManifest: boolean): Promise<void> =>
    adding.run(async () => go(routes.app(safe, await command('addApp', { url, withoutManifest }))))
  return (
    <Dialog title="Add an app" onClose={onClose}>
      <Form onSubmit={() => add(false)}>
        <Field
          label="App URL"
          placeholder="https://… or localhost:3000"
          value={url}
          error={adding.error}
          onChange={setUrl}
        />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
        {adding.errorKind === 'no-manifest' && (
          <Button onClick={() => add(true)}>Add it as a plain dapp</Button>
        )}
      </Form>
    </Dialog>
  )
}
