import { lazy, type ReactNode, Suspense, useState } from 'react'
import { usesServer } from '../../core/chains'
import { isDismissible } from '../../domain/dismissal'
import { isBegun } from '../../domain/parents'
import { isIntact, isTransaction, isVoid, nonceOf } from '../../domain/proposals'
import { reachOf } from '../../domain/reach'
import { isListed } from '../../domain/sharing'
import { call } from '../../safe/transactions'
import { Button } from '../kit/Button'
import { LazyConfirm } from '../kit/LazyConfirm'
import { Failure, Notice } from '../kit/Notice'
import { DismissMessage } from '../share/DismissMessage'
import { go, routes } from '../shell/routes'
import { requestReview } from '../state/requestReview'
import { useChain, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import type { ReviewProps } from './reviewProps'
import { showSharingDialog, useSharingDialog } from './sharingDialog'

// Dialogs and QR codes weigh more than the review itself, which has to open at once.
const ShareDialog = lazy(async () => ({ default: (await import('../share/ShareDialog')).ShareDialog }))

/** All that can be done with an open proposal besides signing it. */
export function MoreActions({ safe, signable, proposal, request, calls, note }: ReviewProps): ReactNode {
  const action = useAction()
  const [isDiscarding, setDiscarding] = useState(false)
  const isSharing = useSharingDialog(({ id }) => id === proposal?.id)
  const chain = useChain(safe.chainId)
  const reach = proposal && reachOf(proposal, safe.state, chain)
  const proposals = useRows('proposals')
  const waiting = useRows('requests').filter(
    ({ state }) => state.step === 'signed' && state.proposal === proposal?.id,
  )
  const isOpen = proposal?.status.step === 'open'
  const mayDiscard =
    isOpen && (!isListed(proposal.sharing) || !isIntact(proposal) || isVoid(proposal, safe.state))
  const quiet = (label: string, work: () => unknown): ReactNode => (
    <Button key={label} kind="quiet" onClick={() => action.run(work)}>
      {label}
    </Button>
  )

  function leave(): void {
    if (!request) go(routes.safe(safe, signable.payload.kind === 'message' ? 'messages' : 'queue'))
  }

  const signs = request?.ask.kind === 'transaction' && request.ask.signs
  const canWait =
    request?.state.step === 'review' &&
    request.asker.via !== 'shards' &&
    signable.payload.kind === 'transaction' &&
    calls
  const buttons = [
    canWait && quiet('Add to basket', () => command('setAside', { id: request.id, calls, note })),
    canWait &&
      !signs &&
      quiet('Record a flow', () => command('recordFromRequest', { id: request.id, calls })),
    proposal && isIntact(proposal) && quiet('Share', () => showSharingDialog(proposal.id)),
    usesServer(chain) &&
      proposal &&
      (reach?.step === 'not-shared' ||
        reach?.step === 'withdrawn' ||
        (reach?.step === 'child-not-shared' && reach.mayPost)) &&
      quiet('Share with co-owners', () => command('shareSignatures', { id: proposal.id, release: true })),
    isOpen &&
      isTransaction(proposal) && [
        quiet('Replace', () => go(routes.safe(safe, `builder/${nonceOf(proposal)}`))),
        quiet('Reject on chain', () => requestReview(safe, [call(safe.safe)], nonceOf(proposal))),
      ],
    mayDiscard && quiet('Discard', () => setDiscarding(true)),
    isOpen && !mayDiscard && isDismissible(proposal, safe.state) && (
      <DismissMessage key="Dismiss" proposal={proposal} onDone={leave} />
    ),
  ]
    .flat()
    .filter(Boolean)

  return (
    <>
      {waiting.map(({ id, asker, ask }) => (
        <Notice key={id}>
          <div className="row spread">
            {asker.origin} is waiting for this.
            {ask.kind === 'transaction' &&
            !ask.signs &&
            ask.reply === 'outcome' &&
            proposal &&
            isBegun(proposals, proposal, safe.state)
              ? quiet('Reply now', () => command('releaseRequest', { id }))
              : quiet('Stop waiting', () => command('rejectRequests', { ids: [id], evenIfSigned: true }))}
          </div>
        </Notice>
      ))}
      <Failure error={action.error} />
      {buttons.length > 0 && <div className="row wrap">{buttons}</div>}
      <Suspense>
        {isSharing && proposal && (
          <ShareDialog proposal={proposal} onClose={() => showSharingDialog(undefined)} />
        )}
        {isDiscarding && proposal && (
          <LazyConfirm
            title="Discard this proposal?"
            verb="Discard"
            onClose={() => setDiscarding(false)}
            onConfirm={() => command('discardProposal', { id: proposal.id }).then(leave)}
          >
            <p>
              Shards forgets it and its signatures. Copies that others hold stay valid until its nonce is
              used.
            </p>
          </LazyConfirm>
        )}
      </Suspense>
    </>
  )
}
