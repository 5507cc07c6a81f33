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

/**
 * Opens the approval window for a new signing call of a connected site. It is a guess, and grants nothing: if the worker
 * refuses the call, the window finds no request and closes.
 */
export async function openWindowEarly(browser: Browser, port: Runtime.Port, message: unknown): Promise<void> {
  const { body, session: askedIn } = (message ?? {}) as Partial<PageCall>
  if (typeof body !== 'string' || !signingCall.test(body) || askedIn !== undefined) return
  // The first use of IndexedDB waits for the browser's consent, which a browser that is opening a window is slow to give.
  indexedDB.databases().catch(console.error)
  const read = firstRead(browser)
  const [place, local, session] = await Promise.all([placeOfApproval(browser), read.local, read.session])
  const { origin = '' } = port.sender as { origin?: string }
  const safe = (local[keyOf('sites', origin)] as { safe?: string } | undefined)?.safe
  if (!safe || session[keyOf('handles', 'approval')] || workerScope.workerEvents) return
  workerScope.earlyWindow ??= createApprovalWindow(browser, place).catch(() => undefined)
  void readRegistry(indexPath(chainIdIn(safe)))
}
