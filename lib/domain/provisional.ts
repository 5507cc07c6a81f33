// A provisional proposal is stored only so that a wallet can be asked. In stored data its sharing is 'draft'.

import { mayHaveLeft } from './progress'
import type { Proposal } from './proposals'
import { nextSharing } from './sharing'
import type { Edit } from './tables'

/** An owner or a delegate has signed it or a wallet may have sent it, so it may run whatever the user does next. */
export const isCommitted = ({ signatures, delegateSignature, status }: Proposal): boolean =>
  signatures.length > 0 || delegateSignature !== undefined || mayHaveLeft(status)

export const isWalletAsked = ({ activities }: Edit, id: string): boolean =>
  (activities.get(id)?.state.step ?? 'failed') !== 'failed'

/** Removes a proposal that this browser will not execute, and frees the plan's step that led to it. */
export function forgetProposal({ proposals, plans }: Edit, id: string): void {
  proposals.remove(id)
  for (const { id: plan, steps } of plans.all())
    if (steps.some(({ proposal }) => proposal === id))
      plans.patch(plan, {
        steps: steps.map((step) => (step.proposal === id ? { ...step, proposal: undefined } : step)),
      })
}

/** It stays once something has come of it, and goes once nothing can. */
export function settleProvisional(edit: Edit, id: string): void {
  const proposal = edit.proposals.get(id)
  if (proposal?.sharing.step !== 'draft') return
  if (isCommitted(proposal))
    edit.proposals.patch(id, { sharing: nextSharing(proposal.sharing, { name: 'committed' }) })
  else if (proposal.status.step === 'open' && !isWalletAsked(edit, id)) forgetProposal(edit, id)
}

/** Stops waiting for the wallet that is being asked about a proposal. */
export function endActivity(edit: Edit, id: string): void {
  edit.activities.remove(id)
  for (const exchange of edit.exchanges.all()) if (exchange.about === id) edit.exchanges.remove(exchange.id)
  settleProvisional(edit, id)
}
