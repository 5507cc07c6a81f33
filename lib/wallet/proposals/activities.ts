// An activity is one wait for a wallet. It is stored, so every screen shows it and a new worker can take it up.
import { failure, toErrorReport, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { endActivity, settleProvisional } from '../../domain/provisional'
import type { Activity } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import type { Engine } from '../engine'

type Fields = Omit<Activity, 'callId' | 'state'>

export const isCurrent = ({ store }: Engine, activity: Activity): boolean =>
  store.activities.get(activity.id)?.callId === activity.callId

export function startActivity({ activities }: Edit, fields: Fields): Activity {
  const running = activities.get(fields.id)
  if (running && running.state.step !== 'failed')
    throw failure('wallet-busy', 'A wallet is already being asked about this. Answer or cancel that first.')
  const activity: Activity = { ...fields, callId: randomId(), state: { step: 'preparing' } }
  activities.put(activity)
  return activity
}

export const beginActivity = ({ store }: Engine, fields: Fields): Promise<Activity> =>
  store.commit((edit) => startActivity(edit, fields))

/** The last step before the wallet is asked. It throws if the user has cancelled in the meantime. */
export function startWaiting({ activities }: Edit, { id, callId }: Activity): void {
  if (activities.get(id)?.callId !== callId) throw userRejected()
  activities.patch(id, { state: { step: 'waiting' } })
}

export const markWaiting = ({ store }: Engine, activity: Activity): Promise<void> =>
  store.commit((edit) => startWaiting(edit, activity))

/** @deprecated Every commit drops a draft that nothing can come of. */
export const dropIfUnsigned = ({ store }: Engine, id: string): Promise<void> =>
  store.commit((edit) => settleProvisional(edit, id))

/** The user has agreed in the wallet, so the requests that joined this proposal now wait for it. */
function succeed({ activities, requests }: Edit, id: string): void {
  activities.remove(id)
  for (const { id: request, state } of requests.all())
    if (state.step === 'signing' && state.proposal === id && state.joins)
      requests.patch(request, { state: { step: 'signed', proposal: id } })
}

/** Ends the activity with `work`: gone when that succeeds, and holding the error when it fails. */
export async function finishActivity(
  engine: Engine,
  activity: Activity,
  work: () => Promise<void>,
): Promise<void> {
  const end = (change: (edit: Edit) => void): Promise<void> =>
    engine.store.commit((edit) => (isCurrent(engine, activity) ? change(edit) : undefined), { keep: true })
  try {
    await work()
  } catch (error) {
    await end(({ activities }) =>
      activities.patch(activity.id, {
        state: { step: 'failed', error: toErrorReport(error), at: engine.clock.now() },
      }),
    )
    throw error
  }
  await end((edit) => succeed(edit, activity.id))
}

/** Stops waiting for a wallet, or dismisses its error. */
export const cancelActivity = ({ store }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit((edit) => endActivity(edit, id), { keep: true })
