import { failure } from '../../core/errors'
import type { Engine } from '../engine'
import { cancelActivity } from './activities'

/** Forgets a proposal. Signatures that others hold stay valid until its nonce is used. */
export async function discardProposal(engine: Engine, { id }: { id: string }): Promise<void> {
  await engine.store.proposals.change(id, (proposal) => {
    if (proposal && proposal.status.step !== 'open')
      throw failure('not-possible', 'This transaction has gone to a wallet, and cannot be discarded.')
    if (proposal?.listed)
      throw failure('not-possible', 'Other owners can see this proposal. Reject it on the chain instead.')
    return undefined
  })
  await cancelActivity(engine, { id })
}
