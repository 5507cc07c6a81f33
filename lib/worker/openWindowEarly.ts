import type { Browser, Runtime } from 'webextension-polyfill'
import type { PageCall } from '../protocol/page'
import { indexPath } from '../safe/descriptors/indexPath'
import { chainIdIn } from '../safe/state'
import { keyOf } from '../storage/area'
import { createApprovalWindow, placeOfApproval } from './createApprovalWindow'
import { workerScope } from './events'
import { firstRead } from './firstRead'
import { readRegistry } from './readRegistry'

/** Our provider writes the method first. */
const signingCall = /^\{"method":"(eth_sendTransaction|wallet_sendCalls|personal_sign|eth_signTypedData\w*)"/

/** The browser refuses a window's place at once, and the second try must leave before the thread is busy. */
const timeForRefusal = 3

/**
 * Opens the approval window for a new signing call of a connected site. It is a guess, and grants nothing: if the worker
 * refuses the call, the window finds no request and closes.
 */
export async function openWindowEarly(browser: Browser, port: Runtime.Port, message: unknown): Promise<void> {
  const { body, session } = (message ?? {}) as Partial<PageCall>
  if (typeof body !== 'string' || !signingCall.test(body) || session !== undefined) return
  const siteKey = keyOf('sites', (port.sender as { origin?: string }).origin ?? '')
  const windowKey = keyOf('handles', 'approval')
  // The first use of IndexedDB waits for the browser's consent, which a browser that is opening a window is slow to give.
  indexedDB.databases().catch(console.error)
  const [sites, handles, place] = await Promise.all([
    browser.storage.local.get(siteKey),
    firstRead(browser).session,
    placeOfApproval(browser),
  ])
  const safe = (sites[siteKey] as { safe?: string } | undefined)?.safe
  if (!safe || handles[windowKey] || workerScope.workerEvents) return
  workerScope.earlyWindow ??= createApprovalWindow(browser, place).catch(() => undefined)
  void readRegistry(indexPath(chainIdIn(safe)))
  await new Promise((resolve) => setTimeout(resolve, timeForRefusal))
}
