import browser from 'webextension-polyfill'
import { reveal } from '../core/text'
import { taskOf } from '../domain/inbox'
import { isConfirmed, isTransaction, nonceOf, type Proposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { isListed } from '../domain/sharing'
import { accountsOf } from '../domain/signers'
import { atTurn } from '../domain/turns'
import { safeIdOf } from '../safe/state'
import type { Engine } from '../wallet/engine'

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

export function notifyOf(engine: Engine, proposal: Proposal, previous: Proposal | undefined): void {
  const safe = engine.store.safes.get(safeIdOf(proposal))
  const message = safe?.notify && newsOf(engine, safe, proposal, previous)
  if (safe && message)
    void browser.notifications.create(`${proposal.id} ${message}`, {
      type: 'basic',
      iconUrl: '/icon/128.png',
      title: reveal(safe.name),
      message,
    })
}

export const openNotified = (notificationId: string): Promise<unknown> =>
  browser.tabs.create({ url: `/app-host.html#/proposals/${notificationId.split(' ')[0]}` })
