import { userRejected } from '../../core/errors'
import { answer } from '../../domain/follow'
import { needsWindow, proposalOfRequest } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import type { Engine } from '../engine'
import { endActivity } from '../proposals/activities'

/** Rejects a request, and with it a basket that holds it. */
export function reject(edit: Edit, id: string, now: number, evenIfSigned = false): void {
  const request = edit.requests.get(id)
  if (request?.state.step === 'signing') endActivity(edit, request.state.proposal)
  const proposal = request && edit.proposals.get(proposalOfRequest(request) ?? '')
  if (!proposal && request?.state.step === 'signing') edit.requests.patch(id, { state: { step: 'review' } })
  // What an owner has signed, or a wallet holds, may still be mined, so "rejected" could be false.
  if (!proposal || (evenIfSigned && proposal.status.step === 'open'))
    answer(edit, id, { error: userRejected() }, now)
  for (const whole of edit.requests.all())
    if (whole.ask.kind === 'transaction' && whole.ask.combines?.includes(id)) reject(edit, whole.id, now)
}

/**
 * It works even while storage refuses every write.
 * `evenIfSigned` is for a user who knows that it may still be executed, and wants the site to stop waiting.
 */
export const rejectRequests = (
  { store, clock }: Engine,
  { ids, evenIfSigned = false }: { ids: string[]; evenIfSigned?: boolean },
): Promise<void> =>
  store.commit(
    (edit) => {
      for (const id of ids) reject(edit, id, clock.now(), evenIfSigned)
    },
    { keep: true },
  )

/** For a window that closed, or "Reject all". What an owner has signed stays, and its site keeps waiting. */
export async function rejectOpenRequests(engine: Engine, { origin }: { origin?: string }): Promise<void> {
  const open = engine.store.requests
    .all()
    .filter((request) => needsWindow(request) && (!origin || request.asker.origin === origin))
  await rejectRequests(engine, { ids: open.map(({ id }) => id) })
}
