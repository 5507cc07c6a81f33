// An activity is one wait for a wallet. It is stored, so every screen shows it and a new worker can take it up.
import { failure, toErrorReport, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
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

/** Removes a proposal that this browser will not execute, and frees the plan's step that led to it. */
export function forgetProposal({ proposals, plans }: Edit, id: string): void {
  proposals.remove(id)
  for (const { id: plan, steps } of plans.all())
    if (steps.some(({ proposal }) => proposal === id))
      plans.patch(plan, {
        steps: steps.map((step) => (step.proposal === id ? { ...step, proposal: undefined } : step)),
      })
}

/** A draft that got no signature goes, and its request returns to review. */
export function dropDraft(edit: Edit, id: string): void {
  const proposal = edit.proposals.get(id)
  if (proposal?.sharing.step === 'draft' && proposal.status.step === 'open') forgetProposal(edit, id)
}

/** @deprecated Use `dropDraft` inside a commit. */
export const dropIfUnsigned = ({ store }: Engine, id: string): Promise<void> =>
  store.commit((edit) => dropDraft(edit, id))

export function endActivity(edit: Edit, id: string): void {
  edit.activities.remove(id)
  for (const exchange of edit.exchanges.all()) if (exchange.about === id) edit.exchanges.remove(exchange.id)
  dropDraft(edit, id)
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
    await end((edit) => {
      dropDraft(edit, activity.id)
      edit.activities.patch(activity.id, { state: { step: 'failed', error: toErrorReport(error) } })
    })
    throw error
  }
  await end(({ activities }) => activities.remove(activity.id))
}

/** Stops waiting for a wallet, or dismisses its error. */
export const cancelActivity = ({ store }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit((edit) => endActivity(edit, id), { keep: true })
