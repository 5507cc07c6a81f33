// An activity is one wait for a wallet. It is stored, so every screen shows it and a new worker can take it up.

import { CodedError, codeOf, codes, toErrorReport, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { insist } from '../../core/time'
import type { Activity } from '../../protocol/requests'
import { advanceRequests } from '../requests/advanceRequests'
import { cancelExchange } from '../signers/exchange'
import type { Wallet } from '../wallet'

export const isCurrent = ({ store }: Wallet, activity: Activity): boolean =>
  store.activities.get(activity.id)?.callId === activity.callId

export async function beginActivity(
  wallet: Wallet,
  fields: Omit<Activity, 'callId' | 'state'>,
): Promise<Activity> {
  const activity: Activity = { ...fields, callId: randomId(), state: { step: 'preparing' } }
  await wallet.store.activities
    .change(fields.id, (running) => {
      if (running && running.state.step !== 'failed')
        throw new CodedError(
          codes.alreadyPending,
          'A wallet is already being asked about this. Answer or cancel that first.',
        )
      return activity
    })
    .catch(async (error) => {
      if (codeOf(error) !== codes.alreadyPending) await insist(() => dropIfUnsigned(wallet, fields.id))
      throw error
    })
  return activity
}

/** The last step before the wallet is asked. It throws if the user has cancelled in the meantime. */
export async function markWaiting({ store }: Wallet, activity: Activity): Promise<void> {
  await store.activities.change(activity.id, (current) => {
    if (current?.callId !== activity.callId) throw userRejected()
    return { ...current, state: { step: 'waiting' } }
  })
}

/** A draft that got no signature goes, and its request returns to review. */
export async function dropIfUnsigned(wallet: Wallet, id: string): Promise<void> {
  await wallet.store.proposals.change(id, (proposal) =>
    proposal?.isDraft &&
    proposal.signatures.length === 0 &&
    proposal.status.step === 'open' &&
    !proposal.status.setback &&
    !proposal.listed
      ? undefined
      : proposal,
  )
  await advanceRequests(wallet)
}

/** Ends the activity with `work`: gone when that succeeds, and holding the error when it fails. */
export async function finishActivity(
  wallet: Wallet,
  activity: Activity,
  work: () => Promise<void>,
): Promise<void> {
  const end = (next: Activity | undefined): Promise<unknown> =>
    insist(() =>
      wallet.store.activities.change(activity.id, (current) =>
        current?.callId === activity.callId ? next : current,
      ),
    )
  try {
    await work()
    await end(undefined)
    await insist(() => advanceRequests(wallet))
  } catch (error) {
    if (isCurrent(wallet, activity)) await insist(() => dropIfUnsigned(wallet, activity.id))
    await end({ ...activity, state: { step: 'failed', error: toErrorReport(error) } })
    throw error
  }
}

/** Stops waiting for a wallet, or dismisses its error. */
export async function cancelActivity(wallet: Wallet, { id }: { id: string }): Promise<void> {
  await wallet.store.activities.remove(id)
  await cancelExchange(wallet, { about: id })
  await dropIfUnsigned(wallet, id)
}
