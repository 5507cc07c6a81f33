import { failure, userRejected } from '../../core/errors'
import { answer } from '../../domain/follow'
import { isIntact } from '../../domain/proposals'
import { isListed } from '../../domain/sharing'
import type { Engine } from '../engine'
import { endActivity, forgetProposal } from './activities'

/** Forgets a proposal. Signatures that others hold stay valid until its nonce is used. */
export const discardProposal = ({ store, clock }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit(async (edit) => {
    const proposal = await edit.proposals.recall(id)
    endActivity(edit, id)
    if (!proposal) return
    if (proposal.status.step !== 'open')
      throw failure('not-possible', 'This transaction has gone to a wallet, and cannot be discarded.')
    if (!isListed(proposal.sharing)) {
      for (const request of edit.requests.all())
        if (request.state.step === 'signed' && request.state.proposal === id)
          answer(edit, request.id, { error: userRejected() }, clock.now())
      return forgetProposal(edit, id)
    }
    if (isIntact(proposal))
      throw failure('not-possible', 'Other owners can see this proposal. Reject it on the chain instead.')
    // The backend gives a whole copy again, so a plan keeps its link.
    edit.proposals.remove(id)
  })
