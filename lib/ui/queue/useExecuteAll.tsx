import { type ReactNode, useState } from 'react'
import type { SignerRef } from '../../domain/requests'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Sentence } from '../kit/Sentence'
import { RiskList } from '../review/RiskList'
import { useAcceptance } from '../review/useAcceptance'
import { useAction } from '../state/useAction'
import { command, type InputOf, type ResultOf } from '../state/worker'

type Objections = ResultOf<'findObjections'>
type Run = { ids: string[]; signer: SignerRef }

function ObjectionsDialog({
  objections,
  onAccept,
  onClose,
}: {
  objections: Objections
  onAccept(accepted: InputOf<'executeProposals'>[0]['accepted']): void
  onClose(): void
}): ReactNode {
  const { accepted, isAccepted, checkbox } = useAcceptance(objections)
  return (
    <Dialog title="Some of these could lose funds" onClose={onClose}>
      {objections.map(({ proposal, nonce, headline, risks }) => (
        <section key={proposal} className="stack">
          <h3 className="break">
            Nonce {String(nonce)}: <Sentence>{headline}</Sentence>
          </h3>
          <RiskList risks={risks} isBlind={false} />
        </section>
      ))}
      {checkbox}
      <div className="row">
        <Button onClick={onClose}>Cancel</Button>
        <Button kind="danger" grow disabled={!isAccepted} onClick={() => onAccept(accepted)}>
          Execute all
        </Button>
      </div>
    </Dialog>
  )
}

/** Reviews each transaction of a run, and executes them together once any grave risks are accepted. */
export function useExecuteAll(): { start(run: Run): void; busy: boolean; error?: string; dialog: ReactNode } {
  const { run, busy, error } = useAction()
  const [held, setHeld] = useState<Run & { objections: Objections }>()

  async function review(wanted: Run): Promise<void> {
    const objections = await command('findObjections', { ids: wanted.ids })
    if (objections.length > 0) setHeld({ ...wanted, objections })
    else await command('executeProposals', wanted)
  }

  const dialog = held && (
    <ObjectionsDialog
      objections={held.objections}
      onClose={() => setHeld(undefined)}
      onAccept={(accepted) => {
        setHeld(undefined)
        void run(() => command('executeProposals', { ids: held.ids, signer: held.signer, accepted }))
      }}
    />
  )
  return { start: (wanted) => void run(() => review(wanted)), busy, error, dialog }
}
