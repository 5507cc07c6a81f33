// An activity is one wait for a wallet. It is stored, so every screen shows it and a new worker can take it up.

import { CodedError, codeOf, codes, toErrorReport, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { insist } from '../../core/time'
import type { Activity } from '../../domain/requests'
import type { Engine } from '../engine'
import { advanceRequests } from '../requests/advanceRequests'
import { cancelExchange } from '../signers/exchange'

export const isCurrent = ({ store }: Engine, activity: Activity): boolean =>
  store.activities.get(activity.id)?.callId === activity.callId

export async function beginActivity(
  engine: Engine,
  fields: Omit<Activity, 'callId' | 'state'>,
): Promise<Activity> {
  const activity: Activity = { ...fields, callId: randomId(), state: { step: 'preparing' } }
  await engine.store.activities
    .change(fields.id, (running) => {
      if (running && running.state.step !== 'failed')
        throw new CodedError(
          codes.alreadyPending,
          'A wallet is already being asked about this. Answer or cancel that first.',
        )
      return activity
    })
    .catch(async (error) => {
      if (codeOf(error) !== codes.alreadyPending) await insist(() => dropIfUnsigned(engine, fields.id))
      throw error
    })
  return activity
}

/** The last step before the wallet is asked. It throws if the user has cancelled in the meantime. */
export async function markWaiting({ store }: Engine, activity: Activity): Promise<void> {
  await store.activities.change(activity.id, (current) => {
    if (current?.callId !== activity.callId) throw userRejected()
    return { ...current, state: { step: 'waiting' } }
  })
}

/** A draft that got no signature goes, and its request returns to review. */
export async function dropIfUnsigned(engine: Engine, id: string): Promise<void> {
  await engine.store.proposals.change(id, (proposal) =>
    proposal?.isDraft &&
    proposal.signatures.length === 0 &&
    proposal.status.step === 'open' &&
    !proposal.status.setback &&
    !proposal.listed
      ? undefined
      : proposal,
  )
  await advanceRequests(engine)
}

/** Ends the activity with `work`: gone when that succeeds, and holding the error when it fails. */
export async function finishActivity(
  engine: Engine,
  activity: Activity,
  work: () => Promise<void>,
): Promise<void> {
  const end = (next: Activity | undefined): Promise<unknown> =>
    insist(() =>
      engine.store.activities.change(activity.id, (current) =>
        current?.callId === activity.callId ? next : current,
      ),
    )
  try {
    await work()
    await end(undefined)
    await insist(() => advanceRequests(engine))
  } catch (error) {
    if (isCurrent(engine, activity)) await insist(() => dropIfUnsigned(engine, activity.id))
    await end({ ...activity, state: { step: 'failed', error: toErrorReport(error) } })
    throw error
  }
}

/** Stops waiting for a wallet, or dismisses its error. */
export async function cancelActivity(engine: Engine, { id }: { id: string }): Promise<void> {
  await engine.store.activities.remove(id)
  await cancelExchange(engine, { about: id })
  await dropIfUnsigned(engine, id)
}
