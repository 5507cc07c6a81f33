import { usesServer } from '../../core/chains'
import { failure, userRejected } from '../../core/errors'
import { isDismissible } from '../../domain/dismissal'
import { mayStillRun } from '../../domain/endings'
import { answer } from '../../domain/follow'
import { isBackedByParent } from '../../domain/parents'
import { mayHaveLeft } from '../../domain/progress'
import { isIntact, isTransaction, isVoid, type Proposal } from '../../domain/proposals'
import { endActivity, forgetProposal } from '../../domain/provisional'
import { isListed, isRefusedForGood } from '../../domain/sharing'
import { safeIdOf } from '../../safe/state'
import { chainOf, type Engine } from '../engine'

/** A post that got no answer may have arrived, so with a backend only its plain refusal proves that nobody else has it. */
function mayOthersHold(engine: Engine, { chainId, signatures, sharing }: Proposal): boolean {
  if (isListed(sharing) || sharing.step === 'withdrawn' || sharing.step === 'held') return true
  const wasPosted =
    sharing.step === 'unlisted' && signatures.length > 0 && usesServer(chainOf(engine, chainId))
  return wasPosted && !isRefusedForGood(sharing)
}

/** Forgets a proposal. Signatures that others hold stay valid until its nonce is used. */
export const discardProposal = (engine: Engine, { id }: { id: string }): Promise<void> =>
  engine.store.commit(async (edit) => {
    await edit.proposals.recall(id)
    endActivity(edit, id)
    const proposal = edit.proposals.get(id)
    if (!proposal) return
    if (proposal.status.step !== 'open')
      throw failure('not-possible', 'This transaction has gone to a wallet, and cannot be discarded.')
    const state = edit.safes.get(safeIdOf(proposal))?.state
    const isWorthless = state !== undefined && isVoid(proposal, state)
    const mayDismiss = state !== undefined && isDismissible(proposal, state)
    if (isListed(proposal.sharing) && isIntact(proposal) && !isWorthless && !mayDismiss)
      throw failure(
        'not-possible',
        isTransaction(proposal)
          ? 'Other owners can see this proposal. Reject it on the chain instead.'
          : 'Enough owners have signed this message, so it is valid and stays on record.',
      )
    const isOut = mayOthersHold(engine, proposal) || isBackedByParent(edit.proposals.all(), proposal, state)
    const mayRun = !isWorthless && (mayHaveLeft(proposal.status) || isOut)
    for (const request of edit.requests.all())
      if (request.state.step === 'signed' && request.state.proposal === id)
        answer(edit, request.id, { error: mayRun ? mayStillRun() : userRejected() }, engine.clock.now())
    // A backup's whole copy is how a damaged one is mended.
    if (isIntact(proposal)) edit.discards.put({ id })
    // A signature may also have left by link. A plan then keeps its own link, and shows that step as unknown.
    if (mayRun || (proposal.signatures.length > 0 && !isWorthless)) edit.proposals.remove(id)
    else forgetProposal(edit, id)
  })
