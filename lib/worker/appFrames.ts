import browser, { type BrowsingData, type DeclarativeNetRequest } from 'webextension-polyfill'
import { appUrl } from '../apps/savedApps'
import { rpcPolicy } from '../core/constants'
import { failure } from '../core/errors'
import { createLock } from '../core/locks'
import type { Engine } from '../wallet/engine'
import { closeFrame } from '../wallet/sites/closeFrame'

const frameLock = createLock()

type Edit = { header: string; operation: 'remove' | 'set'; value?: string }

const isAboutFraming = (directive: string): boolean => /^\s*frame-ancestors\b/i.test(directive)

async function headersOf(url: URL): Promise<Headers> {
  const response = await fetch(url, {
    credentials: 'omit',
    signal: AbortSignal.timeout(rpcPolicy.timeout),
  }).catch((cause) => {
    throw failure('page-not-loaded', `${url.host} cannot be reached.`, { cause })
  })
  void response.body?.cancel()
  return response.headers
}

/**
 * No rule reaches a page that a service worker serves, so its framing headers would stand. The app registers its worker
 * again as it loads, and its caches and data stay.
 */
const unregisterWorkers = ({ origin, hostname }: URL): Promise<void> =>
  browser.browsingData.remove(
    (location.protocol === 'moz-extension:'
      ? { hostnames: [hostname] }
      : { origins: [origin] }) as BrowsingData.RemovalOptions,
    { serviceWorkers: true },
  )

/** A rule can only replace a header whole, so the app's policy is read first, and set again without its one directive. */
function policyEdits(headers: Headers): Edit[] {
  const policies = (headers.get('content-security-policy') ?? '')
    .split(',')
    .map((policy) => policy.split(';'))
  if (!policies.flat().some(isAboutFraming)) return []
  const value = policies
    .map((policy) =>
      policy
        .filter((directive) => !isAboutFraming(directive))
        .join(';')
        .trim(),
    )
    .filter(Boolean)
    .join(', ')
  if (value.includes("'nonce-"))
    throw failure(
      'page-not-loaded',
      'It forbids framing, and its security policy changes with every load, so it could be framed only by weakening it.',
    )
  return [
    value
      ? { header: 'content-security-policy', operation: 'set', value }
      : { header: 'content-security-policy', operation: 'remove' },
  ]
}

/** Readies a host tab for an app: its framing headers are lifted there alone, and its provider gets the tab's Safe. */
export function openApp(
  engine: Engine,
  { tabId, url: text, safe }: { tabId: number; url: string; safe: string },
): Promise<void> {
  return frameLock(String(tabId), async () => {
    const url = appUrl(text)
    const headers = await headersOf(url)
    const edits = policyEdits(headers)
    if (edits.length > 0 || headers.has('x-frame-options')) await unregisterWorkers(url)
    const rule = {
      id: tabId,
      condition: {
        tabIds: [tabId],
        resourceTypes: ['sub_frame'],
        urlFilter: `|${url.origin}/`,
        initiatorDomains: [location.hostname, url.hostname],
      },
      action: {
        type: 'modifyHeaders',
        responseHeaders: [{ header: 'x-frame-options', operation: 'remove' }, ...edits],
      },
    }
    await browser.declarativeNetRequest.updateSessionRules({
      removeRuleIds: [tabId],
      addRules: [rule as DeclarativeNetRequest.Rule],
    })
    await engine.store.appFrames.put({ id: tabId, origin: url.origin, safe })
  })
}

export function closeApp(engine: Engine, { tabId }: { tabId: number }): Promise<void> {
  return frameLock(String(tabId), async () => {
    if (!engine.store.appFrames.get(tabId)) return
    await closeFrame(engine, { tabId })
    await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [tabId] })
  })
}
