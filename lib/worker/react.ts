import { needsWindow } from '../protocol/requests'
import type { Change } from '../protocol/tables'
import { outdateQueries } from '../wallet/backends/queries'
import { carryOn } from '../wallet/diagnostics/log'
import { advanceRequests } from '../wallet/requests/advanceRequests'
import type { Wallet } from '../wallet/wallet'
import { announceSite } from './announceSite'
import { openApproval } from './approvalWindow'
import { drawBadge } from './badge'
import { affectsClaims, registerClaims } from './claims'
import { notifyOf, planNotifications } from './notifications'
import { putSignerPageBack } from './signerWindow'
import { createWatcher } from './watcher'

/** Keeps the browser in step with the store: the approval window, sites' events, the badge and polling. */
export function reactToChanges(wallet: Wallet): void {
  const plan = createWatcher(wallet)
  let isDue = false

  /** Once for a run of changes. */
  function settleSoon(): void {
    if (isDue) return
    isDue = true
    setTimeout(() => {
      isDue = false
      plan()
      void drawBadge(wallet)
      void advanceRequests(wallet)
      putSignerPageBack(wallet).catch(carryOn(wallet, 'Putting the signer page back'))
    }, 20)
  }

  wallet.store.subscribe((change: Change) => {
    if (change.table === 'sites') announceSite(wallet, change.id)
    if (change.table === 'proposals' && change.row) notifyOf(wallet, change.row, change.previous)
    if (
      change.table === 'chains' ||
      (change.table === 'safes' && change.row?.notify !== change.previous?.notify)
    )
      void planNotifications(wallet)
    if (change.table === 'safes' && change.row?.state.nonce !== change.previous?.state.nonce)
      outdateQueries(wallet, change.id)
    if (
      change.table === 'chains' ||
      (change.table === 'settings' && change.row?.gatewayUrl !== change.previous?.gatewayUrl)
    )
      outdateQueries(wallet)
    if (affectsClaims(change)) void registerClaims(wallet)
    if (change.table === 'requests' && change.row?.state.step === 'review' && needsWindow(change.row)) {
      const isFirst = wallet.store.requests.all().filter(needsWindow).length === 1
      void openApproval(wallet, { focus: isFirst && !change.previous })
    }
    settleSoon()
  })
  settleSoon()
  if (wallet.store.requests.all().some(needsWindow)) void openApproval(wallet, { focus: false })
}
