import { type ReactNode, Suspense, useState } from 'react'
import type { Proposal } from '../../domain/proposals'
import { Button } from '../kit/Button'
import { LazyConfirm } from '../kit/LazyConfirm'
import { useHeadline } from '../review/useHeadline'
import { command } from '../state/worker'

export function DismissMessage({ proposal, onDone }: { proposal: Proposal; onDone?(): void }): ReactNode {
  const [isAsking, setAsking] = useState(false)
  const headline = useHeadline(proposal) ?? 'message'
  return (
    <>
      <Button kind="quiet" aria-label={`Dismiss: ${headline}`} onClick={() => setAsking(true)}>
        Dismiss
      </Button>
      {isAsking && (
        <Suspense>
          <LazyConfirm
            title="Dismiss this message?"
            verb="Dismiss"
            onClose={() => setAsking(false)}
            onConfirm={() => command('discardProposal', { id: proposal.id }).then(onDone)}
          >
            <p>
              Shards forgets it, and stops asking you to sign it. That cancels nothing: a signature that has
              been shared stays valid, and other owners can still complete the message.
            </p>
          </LazyConfirm>
        </Suspense>
      )}
    </>
  )
}
