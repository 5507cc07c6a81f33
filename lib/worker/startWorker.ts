import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import { pagePort } from '../protocol/page'
import { screenPort } from '../protocol/screen'
import { sweepCacheStore } from '../storage/cacheStore'
import type { Engine } from '../wallet/engine'
import { resume } from '../wallet/resume'
import { keepTurns } from '../wallet/safes/keepTurns'
import type { Scheduler } from '../wallet/schedule/scheduler'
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
  let scheduling: Promise<Scheduler> | undefined
  const scheduler = (): Promise<Scheduler> =>
    (scheduling ??= opening.then(async (engine) =>
      (await import('../wallet/schedule/scheduler')).startScheduler(engine, browserAlarms),
    ))
  // Whatever woke the worker has the thread first. An alarm, or a screen that watches something, starts it sooner.
  setTimeout(scheduler, second / 2)
  const withEngine = (task: (engine: Engine) => unknown): void => void opening.then(task).catch(console.error)

  return {
    onConnect(port) {
      if (port.name === pagePort) servePage(opening, port)
      else if (port.name === screenPort && isOwnPage(port.sender)) {
        const isApproval = port.sender?.url?.endsWith('/approval.html')
        serveScreen(isApproval ? opening.then(whenPreviewed) : opening, port)
        serveWatches(scheduler, port)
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
    onAlarm: ({ name }) => void scheduler().then(({ ring }) => ring(name), console.error),
    onNotificationClicked: openNotified,
  }
}
