import browser from 'webextension-polyfill'
import { inboxOf } from '../domain/inbox'
import type { Change, TableName } from '../domain/tables'
import { isOpen } from '../domain/watchdog/alarms'
import type { Engine } from '../wallet/engine'

const countedTables: TableName[] = ['proposals', 'safes', 'connections', 'lockedWallets', 'turns', 'alarms']

export const affectsBadge = ({ table }: Change): boolean => countedTables.includes(table)

/** Marks an open alarm, and else counts what waits for a connected owner's signature. */
export async function drawBadge({ store }: Engine): Promise<void> {
  const waiting = inboxOf(
    store.proposals.all(),
    store.safes.all(),
    [...store.connections.all(), ...store.lockedWallets.all()],
    store.snapshot().turns,
  ).filter(({ task }) => task === 'sign').length
  const isAlarmed = store.alarms.all().some(isOpen)
  const text = isAlarmed ? '!' : String(waiting || '')
  await browser.action.setBadgeText({ text })
  if (text) await browser.action.setBadgeBackgroundColor({ color: isAlarmed ? '#c92a2a' : '#3b5bdb' })
}
