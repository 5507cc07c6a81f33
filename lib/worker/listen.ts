// This is all that Chromium loads to wake the worker. The rest takes as long to load as a window takes to open, so a call
// that needs the approval window has it opened first. Firefox loads both scripts at once.
import type { Browser, Runtime } from 'webextension-polyfill'
import { installWorker, loadWorker } from './chunks'
import { type WorkerEvents, workerScope } from './events'
import { firstRead } from './firstRead'
import { openWindowEarly } from './openWindowEarly'

function worker(): WorkerEvents {
  if (!workerScope.workerEvents) loadWorker()
  return workerScope.workerEvents as WorkerEvents
}

/** Holds a page's port until its first call has had its window. A page that leaves meanwhile is not served. */
function wakeFor(browser: Browser, port: Runtime.Port): void {
  const backlog: unknown[] = []
  let isOpen = true

  async function hold(message: unknown): Promise<void> {
    if (backlog.push(message) > 1) return
    await openWindowEarly(browser, port, message).catch(console.error)
    port.onMessage.removeListener(hold)
    const { onConnectExternal } = worker()
    if (isOpen) onConnectExternal(port, backlog)
  }

  port.onMessage.addListener(hold)
  port.onDisconnect.addListener(() => {
    void browser.runtime.lastError
    isOpen = false
  })
}

/** Adds every listener in the first tick: the event that woke the worker is lost on one added later. */
export function listen(browser: Browser): void {
  // Whatever the event is, the worker will need this.
  firstRead(browser)
  const { runtime, windows, alarms, notifications } = browser
  addEventListener('install', installWorker)
  runtime.onConnect.addListener((port) => worker().onConnect(port))
  runtime.onConnectExternal.addListener((port) =>
    workerScope.workerEvents ? worker().onConnectExternal(port) : wakeFor(browser, port),
  )
  runtime.onMessage.addListener(
    (message: unknown, sender: Runtime.MessageSender) => void worker().onMessage(message, sender),
  )
  runtime.onStartup.addListener(() => worker().onStartup())
  runtime.onInstalled.addListener((details) => worker().onInstalled(details))
  windows.onRemoved.addListener((id) => worker().onWindowRemoved(id))
  alarms.onAlarm.addListener((alarm) => worker().onAlarm(alarm))
  notifications.onClicked.addListener((id) => worker().onNotificationClicked(id))
}
