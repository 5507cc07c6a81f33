import { type ReactNode, useState } from 'react'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Field, Form } from '../kit/Field'
import { useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

/** `detail` is the cause as WalletConnect words it. */
export function ProjectIdForm({ detail, onSaved }: { detail: string; onSaved(): void }): ReactNode {
  const saved = useSettings().projectId
  const [projectId, setProjectId] = useState(saved)
  const saving = useAction()
  const save = (): Promise<void> => command('saveSettings', { projectId: projectId.trim() }).then(onSaved)
  return (
    <Form onSubmit={() => saving.run(save)}>
      <h3>{saved ? 'WalletConnect did not take this id' : 'Phone wallets need a WalletConnect id'}</h3>
      <p className="muted">
        Create a free project at{' '}
        <ExternalLink href="https://dashboard.reown.com">dashboard.reown.com</ExternalLink> and paste its
        project id here. One id serves your whole team, and wallets in this browser need none.
      </p>
      <Field label="Project id" value={projectId} error={saving.error} onChange={setProjectId} />
      <Button kind="primary" type="submit" busy={saving.busy}>
        {projectId.trim() === saved ? 'RETRY' : 'Save and connect'}
      </Button>
      <p role="alert" className="small muted break">
        {detail}
      </p>
    </Form>
  )
}
