import { userRejected } from '../../core/errors'
import { mayStillRun } from '../../domain/endings'
import { answer, reject } from '../../domain/follow'
import { mayHaveLeft } from '../../domain/progress'
import { needsWindow } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import type { Engine } from '../engine'

function stopWaiting(edit: Edit, id: string, now: number): void {
  const state = edit.requests.get(id)?.state
  const status = state?.step === 'signed' ? edit.proposals.get(state.proposal)?.status : undefined
  if (status?.step === 'open')
    answer(edit, id, { error: mayHaveLeft(status) ? mayStillRun() : userRejected() }, now)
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
      for (const id of ids) {
        reject(edit, id, clock.now())
        if (evenIfSigned) stopWaiting(edit, id, clock.now())
      }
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
