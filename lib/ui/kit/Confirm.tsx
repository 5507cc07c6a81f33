import type { ReactNode } from 'react'
import { useAction } from '../state/useAction'
import { Button } from './Button'
import { Dialog } from './Dialog'
import { Failure } from './Notice'

type Props = { title: string; verb: string; onConfirm(): unknown; onClose(): void; children: ReactNode }

/** Asks before something that cannot be undone. */
export function Confirm({ title, verb, onConfirm, onClose, children }: Props): ReactNode {
  const action = useAction()
  async function confirm(): Promise<void> {
    await onConfirm()
    onClose()
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Failure error={action.error} />
      <div className="row">
        <Button onClick={onClose}>Cancel</Button>
        <Button kind="danger" grow busy={action.busy} onClick={() => action.run(confirm)}>
          {verb}
        </Button>
      </div>
    </Dialog>
  )
}
