import browser from 'webextension-polyfill'
import { reveal } from '../core/text'
import { taskOf } from '../domain/inbox'
import { isConfirmed, isTransaction, nonceOf, type Proposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { isListed } from '../domain/sharing'
import { accountsOf } from '../domain/signers'
import { atTurn } from '../domain/turns'
import { type Alarm, openAlarms } from '../domain/watchdog/alarms'
import { safeIdOf } from '../safe/state'
import { type Engine, isRehearsal, safeOf } from '../wallet/engine'

function newsOf(
  { store, clock }: Engine,
  safe: AddedSafe,
  proposal: Proposal,
  previous: Proposal | undefined,
): string | undefined {
  const subject = isTransaction(proposal) ? `Transaction ${nonceOf(proposal)}` : 'A message'
  const { step } = proposal.status
  if (step !== previous?.status.step && step === 'executed') return `${subject} was executed.`
  if (step !== previous?.status.step && step === 'failed') return `${subject} failed.`
  // What the user is doing right now, or what was there before the Safe was added, is no news.
  if (
    step !== 'open' ||
    store.activities.get(proposal.id) ||
    !isListed(proposal.sharing) ||
    (!previous && proposal.createdAt < safe.addedAt && safe.addedAt <= clock.now())
  )
    return undefined
  const due = atTurn(safe, store.turns.get(safe.id), proposal.payload)
  if (isConfirmed(proposal, due.state))
    return isTransaction(proposal) && !(previous && isConfirmed(previous, due.state))
      ? `${subject} is ready to execute.`
      : undefined
  return !previous &&
    taskOf(
      { proposal, safe, due },
      accountsOf([...store.connections.all(), ...store.lockedWallets.all()]),
    ) === 'sign'
    ? `${subject} needs your signature.`
    : undefined
}

const notify = (engine: Engine, id: string, safe: AddedSafe, message: string): Promise<string> =>
  browser.notifications.create(id, {
    type: 'basic',
    iconUrl: '/icon/128.png',
    title: reveal(isRehearsal(engine, safe.chainId) ? `Rehearsal: ${safe.name}` : safe.name),
    message,
  })

export function notifyOf(engine: Engine, proposal: Proposal, previous: Proposal | undefined): void {
  const safe = engine.store.safes.get(safeIdOf(proposal))
  const message = safe?.notify && newsOf(engine, safe, proposal, previous)
  if (safe && message) void notify(engine, `${proposal.id} ${message}`, safe, message)
}

const alarmMark = 'alarm '

/** A browser that was closed for a month may find hundreds at once, so only the gravest few get a notification. */
const mostAtOnce = 3

export async function notifyOfAlarms(engine: Engine, raised: readonly Alarm[]): Promise<void> {
  const alarms = openAlarms(raised).filter(({ safe }) => engine.store.safes.get(safe)?.notify)
  if (alarms.length === 0) return
  const { describeAlarm } = await import('../wallet/watchdog/alarms')
  for (const alarm of alarms.slice(0, mostAtOnce))
    await notify(engine, alarmMark + alarm.id, safeOf(engine, alarm.safe), await describeAlarm(engine, alarm))
}

const routeOf = (id: string): string => (id.startsWith(alarmMark) ? '/' : `/proposals/${id.split(' ')[0]}`)

export const openNotified = (notificationId: string): Promise<unknown> =>
  browser.tabs.create({ url: `/app-host.html#${routeOf(notificationId)}` })
