import { userRejected } from '../../core/errors'
import { needsWindow } from '../../protocol/requests'
import { cancelActivity } from '../proposals/activities'
import type { Wallet } from '../wallet'
import { answerRequest } from './answerRequest'

export async function rejectRequests(wallet: Wallet, { ids }: { ids: string[] }): Promise<void> {
  const { requests, proposals } = wallet.store
  for (const id of ids) {
    const before = requests.get(id)?.state
    if (before?.step === 'signing') await cancelActivity(wallet, { id: before.proposal })
    // A transaction that a wallet holds may still be mined, so "rejected" could be false.
    const state = requests.get(id)?.state
    const step = state && 'proposal' in state ? proposals.get(state.proposal ?? '')?.status.step : undefined
    if (step === 'sending' || step === 'sent') continue
    await answerRequest(wallet, id, { error: userRejected() })
    for (const { id: whole, ask, state } of requests.all())
      if (ask.kind === 'transaction' && ask.combines?.includes(id) && state.step === 'review')
        await answerRequest(wallet, whole, { error: userRejected() })
  }
}

/** For a window that closed, or "Reject all". What an owner has signed stays, and its site keeps waiting. */
export async function rejectOpenRequests(wallet: Wallet, { origin }: { origin?: string }): Promise<void> {
  const open = wallet.store.requests
    .all()
    .filter((request) => needsWindow(request) && (!origin || request.asker.origin === origin))
  await rejectRequests(wallet, { ids: open.map(({ id }) => id) })
}
