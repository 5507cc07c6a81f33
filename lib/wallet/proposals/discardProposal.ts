import { invalid } from '../../core/errors'
import { advanceRequests } from '../requests/advanceRequests'
import type { Wallet } from '../wallet'

/** Forgets a proposal. Signatures that others hold stay valid until its nonce is used. */
export async function discardProposal(wallet: Wallet, { id }: { id: string }): Promise<void> {
  await wallet.store.proposals.change(id, (proposal) => {
    if (proposal && proposal.status.step !== 'open')
      throw invalid('This transaction has gone to a wallet, and cannot be discarded.')
    if (proposal?.listed) throw invalid('Other owners can see this proposal. Reject it on the chain instead.')
    return undefined
  })
  await wallet.store.activities.remove(id)
  await advanceRequests(wallet)
}
