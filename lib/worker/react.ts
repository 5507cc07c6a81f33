import { second } from '../core/constants'
import { needsWindow } from '../domain/requests'
import type { Change } from '../domain/tables'
import { outdateQueries } from '../wallet/backends/queries'
import { carryOn } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { announceSite } from './announceSite'
import { openApproval } from './approvalWindow'
import { affectsBadge, drawBadge } from './badge'
import { affectsClaims, registerClaims } from './claims'
import { notifyOf, notifyOfAlarms } from './notifications'
import { startPreview } from './previews'
import { followRecordings } from './recordingBanner'
import { putSignerPageBack } from './signerWindow'

/** Keeps the browser in step with the store: the approval window, sites' events and the badge. */
export function reactToChanges(engine: Engine): void {
  let isDue = false

  /** Once for a run of changes. */
  function settleSoon(): void {
    if (isDue) return
    isDue = true
    engine.clock.after(20, () => {
      isDue = false
      void drawBadge(engine)
      putSignerPageBack(engine).catch(carryOn(engine, 'Putting the signer page back'))
    })
  }

  engine.store.subscribe((change: Change) => {
    if (change.table === 'sites') announceSite(engine, change.id)
    if (change.table === 'proposals' && change.row) notifyOf(engine, change.row, change.previous)
    if (change.table === 'safes' && change.row?.state.nonce !== change.previous?.state.nonce)
      outdateQueries(engine, change.id)
    if (
      change.table === 'chains' ||
      (change.table === 'settings' && change.row?.gatewayUrl !== change.previous?.gatewayUrl)
    )
      outdateQueries(engine)
    followRecordings(engine, change)
    if (affectsClaims(change)) void registerClaims(engine)
    if (change.table === 'requests' && change.row?.state.step === 'review' && needsWindow(change.row)) {
      const isFirst = engine.store.requests.all().filter(needsWindow).length === 1
      const isNews = isFirst && !change.previous
      void openApproval(engine, { focus: isNews })
      if (isNews) startPreview(engine, change.row)
    } else if (change.table === 'requests' && engine.store.previews.get(change.id))
      void engine.store.previews.remove(change.id)
    if (affectsBadge(change) || change.table === 'exchanges') settleSoon()
  })
  engine.store.subscribeToCommits((changes) => {
    const raised = changes.flatMap(({ table, row }) => (table === 'alarms' && row) || [])
    notifyOfAlarms(engine, raised).catch(carryOn(engine, 'Showing a notification'))
  })
  // The last worker may have died before it got to this. Whatever woke this one has the thread first.
  engine.clock.after(second / 2, settleSoon)
  if (engine.store.requests.all().some(needsWindow)) void openApproval(engine, { focus: false })
}
