import { userRejected } from '../../core/errors'
import { needsWindow, proposalOfRequest, type Request } from '../../protocol/requests'
import { cancelActivity } from '../proposals/activities'
import type { Wallet } from '../wallet'
import { answerRequest } from './answerRequest'

/** `evenIfSigned` is for a user who knows that it may still be executed, and wants the site to stop waiting. */
export async function rejectRequests(
  wallet: Wallet,
  { ids, evenIfSigned = false }: { ids: string[]; evenIfSigned?: boolean },
): Promise<void> {
  const { requests, proposals } = wallet.store
  // What an owner has signed, or a wallet holds, may still be mined, so "rejected" could be false.
  function canReject(request: Request): boolean {
    const proposal = proposals.get(proposalOfRequest(request) ?? '')
    return !proposal || (evenIfSigned && proposal.status.step === 'open')
  }
  for (const id of ids) {
    const state = requests.get(id)?.state
    if (state?.step === 'signing') await cancelActivity(wallet, { id: state.proposal })
    await wallet.lock('requests', () => answerRequest(wallet, id, { error: userRejected() }, canReject))
    const wholes = requests
      .all()
      .filter(({ ask }) => ask.kind === 'transaction' && ask.combines?.includes(id))
    await rejectRequests(wallet, { ids: wholes.map((whole) => whole.id) })
  }
}

/** For a window that closed, or "Reject all". What an owner has signed stays, and its site keeps waiting. */
export async function rejectOpenRequests(wallet: Wallet, { origin }: { origin?: string }): Promise<void> {
  const open = wallet.store.requests
    .all()
    .filter((request) => needsWindow(request) && (!origin || request.asker.origin === origin))
  await rejectRequests(wallet, { ids: open.map(({ id }) => id) })
}
