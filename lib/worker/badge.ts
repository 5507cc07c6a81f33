import browser from 'webextension-polyfill'
import { inboxOf } from '../domain/inbox'
import type { Engine } from '../wallet/engine'

/** Counts what waits for a connected owner's signature. */
export async function drawBadge({ store }: Engine): Promise<void> {
  const waiting = inboxOf(
    store.proposals.all(),
    store.safes.all(),
    [...store.connections.all(), ...store.lockedWallets.all()],
    store.snapshot().turns,
  ).filter(({ task }) => task === 'sign').length
  await browser.action.setBadgeText({ text: waiting > 0 ? String(waiting) : '' })
  if (waiting > 0) await browser.action.setBadgeBackgroundColor({ color: '#3b5bdb' })
}
