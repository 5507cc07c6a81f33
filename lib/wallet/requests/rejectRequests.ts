import { userRejected } from '../../core/errors'
import { needsWindow, proposalOfRequest, type Request } from '../../domain/requests'
import type { Engine } from '../engine'
import { cancelActivity } from '../proposals/activities'
import { answerRequest } from './answerRequest'

/** `evenIfSigned` is for a user who knows that it may still be executed, and wants the site to stop waiting. */
export async function rejectRequests(
  engine: Engine,
  { ids, evenIfSigned = false }: { ids: string[]; evenIfSigned?: boolean },
): Promise<void> {
  const { requests, proposals } = engine.store
  // What an owner has signed, or a wallet holds, may still be mined, so "rejected" could be false.
  function canReject(request: Request): boolean {
    const proposal = proposals.get(proposalOfRequest(request) ?? '')
    return !proposal || (evenIfSigned && proposal.status.step === 'open')
  }
  for (const id of ids) {
    const state = requests.get(id)?.state
    if (state?.step === 'signing') await cancelActivity(engine, { id: state.proposal })
    await engine.locks.requests(() => answerRequest(engine, id, { error: userRejected() }, canReject))
    const wholes = requests
      .all()
      .filter(({ ask }) => ask.kind === 'transaction' && ask.combines?.includes(id))
    await rejectRequests(engine, { ids: wholes.map((whole) => whole.id) })
  }
}

/** For a window that closed, or "Reject all". What an owner has signed stays, and its site keeps waiting. */
export async function rejectOpenRequests(engine: Engine, { origin }: { origin?: string }): Promise<void> {
  const open = engine.store.requests
    .all()
    .filter((request) => needsWindow(request) && (!origin || request.asker.origin === origin))
  await rejectRequests(engine, { ids: open.map(({ id }) => id) })
}
