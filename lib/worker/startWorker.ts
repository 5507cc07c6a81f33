import browser, { type Runtime } from 'webextension-polyfill'
import { pagePort } from '../protocol/page'
import { screenPort } from '../protocol/screen'
import { sweepShelf } from '../storage/shelf'
import { resume } from '../wallet/resume'
import { reconnectWallets } from '../wallet/signers/connections'
import type { Wallet } from '../wallet/wallet'
import { handleWindowClosed } from './approvalWindow'
import { receiveBridgeEvent } from './bridgeEvents'
import { registerClaims } from './claims'
import { notificationAlarm, openNotified, planNotifications, pollForNews } from './notifications'
import { openWallet } from './openWallet'
import { reactToChanges } from './react'
import { isOwnPage } from './senders'
import { servePage } from './servePage'
import { serveScreen } from './serveScreen'

async function open(): Promise<Wallet> {
  const wallet = await openWallet()
  // Full storage may stop the tidying up, but it must not keep the user from their data.
  await Promise.all([
    wallet.store.sessions.change('current', (known) => known ?? { id: 'current', since: Date.now() }),
    resume(wallet),
  ]).catch(console.error)
  reactToChanges(wallet)
  return wallet
}

/** When the browser starts, or the extension is updated. */
const beginSession = (wallet: Wallet): Promise<unknown> =>
  Promise.all([reconnectWallets(wallet), registerClaims(wallet), planNotifications(wallet), sweepShelf()])

/** Adds every listener in the first tick: the event that woke the worker is lost on one added later. */
export function startWorker(): void {
  const opening = open()
  const withWallet = (task: (wallet: Wallet) => unknown): undefined =>
    void opening.then(task).catch(console.error)

  browser.runtime.onConnect.addListener((port) => {
    if (port.name === pagePort) servePage(opening, port)
    else if (port.name === screenPort && isOwnPage(port.sender)) serveScreen(opening, port)
    else port.disconnect()
  })
  // Chromium's pages connect by themselves. Another extension names itself, and is no page.
  browser.runtime.onConnectExternal.addListener((port) =>
    port.name === pagePort && !port.sender?.id ? servePage(opening, port) : port.disconnect(),
  )
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) =>
    withWallet((wallet) => receiveBridgeEvent(wallet, message, sender)),
  )
  browser.runtime.onStartup.addListener(() => withWallet(beginSession))
  browser.runtime.onInstalled.addListener(({ reason }) =>
    withWallet((wallet) =>
      reason === 'install' && wallet.store.safes.all().length === 0
        ? browser.tabs.create({ url: '/app-host.html' })
        : beginSession(wallet),
    ),
  )
  browser.windows.onRemoved.addListener((id) => withWallet((wallet) => handleWindowClosed(wallet, id)))
  // The other alarm only has to wake the worker.
  browser.alarms.onAlarm.addListener(({ name }) => name === notificationAlarm && withWallet(pollForNews))
  browser.notifications.onClicked.addListener(openNotified)
}
