import type { Browser, Runtime } from 'webextension-polyfill'
import type { PageCall } from '../protocol/page'
import { indexPath } from '../safe/descriptors/indexPath'
import { keyOf } from '../storage/area'
import { createApprovalWindow, placeOfApproval } from './createApprovalWindow'
import { workerScope } from './events'
import { readRegistry } from './readRegistry'

/** Our provider writes the method first. */
const signingCall = /^\{"method":"(eth_sendTransaction|wallet_sendCalls|personal_sign|eth_signTypedData\w*)"/

/** The browser refuses a window's place at once, and the second try must leave before the thread is busy. */
const timeForRefusal = 3

function isNewSigningCall(message: unknown): boolean {
  const { body, session } = (message ?? {}) as Partial<PageCall>
  return typeof body === 'string' && signingCall.test(body) && session === undefined
}

/**
 * Opens the approval window if a connected site's `firstCall` is a new signing call. It is a guess, and grants nothing: if
 * the worker refuses the call, the window finds no request and closes.
 */
export async function openWindowEarly(
  browser: Browser,
  port: Runtime.Port,
  firstCall: Promise<unknown>,
): Promise<void> {
  const siteKey = keyOf('sites', (port.sender as { origin?: string }).origin ?? '')
  const windowKey = keyOf('handles', 'approval')
  const [message, sites, handles, place] = await Promise.all([
    firstCall,
    browser.storage.local.get(siteKey),
    browser.storage.session.get(windowKey),
    placeOfApproval(browser),
    // The first use of IndexedDB waits for the browser's consent, which a browser that is opening a window is slow to give.
    void indexedDB.databases().catch(console.error),
  ])
  const safe = (sites[siteKey] as { safe?: string } | undefined)?.safe
  if (!isNewSigningCall(message) || !safe || handles[windowKey] || workerScope.workerEvents) return
  workerScope.earlyWindow ??= createApprovalWindow(browser, place).catch(() => undefined)
  // A Safe's id begins with its chain's.
  void readRegistry(indexPath(Number.parseInt(safe, 10)))
  await new Promise((resolve) => setTimeout(resolve, timeForRefusal))
}
