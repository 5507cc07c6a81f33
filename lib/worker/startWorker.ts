import browser from 'webextension-polyfill'
import { pagePort } from '../protocol/page'
import { screenPort } from '../protocol/screen'
import { sweepCacheStore } from '../storage/cacheStore'
import type { Engine } from '../wallet/engine'
import { resume } from '../wallet/resume'
import { keepTurns } from '../wallet/safes/keepTurns'
import { reconnectWallets } from '../wallet/signers/connections'
import { browserAlarms } from './alarms'
import { handleWindowClosed } from './approvalWindow'
import { receiveBridgeEvent } from './bridgeEvents'
import { registerClaims } from './claims'
import type { StoragePlaces } from './earlyStorage'
import type { WorkerEvents } from './events'
import { keepGlance } from './keepGlance'
import { openNotified } from './notifications'
import { openEngine } from './openEngine'
import { whenPreviewed } from './previews'
import { reactToChanges } from './react'
import { isOwnPage } from './senders'
import { servePage } from './servePage'
import { serveScreen } from './serveScreen'
import { serveWatches } from './serveWatches'

async function open(places: StoragePlaces): Promise<Engine> {
  const engine = await openEngine(places)
  // Full storage may stop the tidying up, but it must not keep the user from their data.
  await Promise.all([
    engine.store.sessions.change('current', (known) => known ?? { id: 'current', since: engine.clock.now() }),
    resume(engine),
  ]).catch(console.error)
  keepTurns(engine)
  reactToChanges(engine)
  keepGlance(engine)
  return engine
}

/** When the browser starts, or the extension is updated. */
const beginSession = (engine: Engine): Promise<unknown> =>
  Promise.all([
    reconnectWallets(engine),
    registerClaims(engine),
    sweepCacheStore(),
    import('../wallet/schedule/watchdogJobs').then(({ patrolNow }) => patrolNow(engine)),
  ])

export function startWorker(places: StoragePlaces): WorkerEvents {
  const opening = open(places)
  // What a window's first frame does not need is evaluated after it: the scheduler here, and the commands at the first of them.
  const scheduling = opening
    .then(whenPreviewed)
    .then(async (engine) =>
      (await import('../wallet/schedule/scheduler')).startScheduler(engine, browserAlarms),
    )
  const withEngine = (task: (engine: Engine) => unknown): void => void opening.then(task).catch(console.error)

  return {
    onConnect(port) {
      if (port.name === pagePort) servePage(opening, port)
      else if (port.name === screenPort && isOwnPage(port.sender)) {
        const isApproval = port.sender?.url?.endsWith('/approval.html')
        serveScreen(isApproval ? opening.then(whenPreviewed) : opening, port)
        serveWatches(scheduling, port)
      } else port.disconnect()
    },
    // Chromium's pages connect by themselves. Another extension names itself, and is no page.
    onConnectExternal: (port, backlog) =>
      port.name === pagePort && !port.sender?.id ? servePage(opening, port, backlog) : port.disconnect(),
    onMessage: (message, sender) => withEngine((engine) => receiveBridgeEvent(engine, message, sender)),
    onStartup: () => withEngine(beginSession),
    onInstalled: ({ reason }) =>
      withEngine((engine) =>
        reason === 'install' && engine.store.safes.all().length === 0
          ? browser.tabs.create({ url: '/app-host.html' })
          : beginSession(engine),
      ),
    onWindowRemoved: (id) => withEngine((engine) => handleWindowClosed(engine, id)),
    onAlarm: ({ name }) => void scheduling.then(({ ring }) => ring(name), console.error),
    onNotificationClicked: openNotified,
  }
}
