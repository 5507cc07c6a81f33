import browser, { type DeclarativeNetRequest } from 'webextension-polyfill'
import { appUrl } from '../apps/savedApps'
import { rpcPolicy } from '../core/constants'
import { failure } from '../core/errors'
import { createLock } from '../core/locks'
import type { Engine } from '../wallet/engine'
import { closeFrame } from '../wallet/sites/closeFrame'

const frameLock = createLock()

type Edit = { header: string; operation: 'remove' | 'set'; value?: string }

const isAboutFraming = (directive: string): boolean => /^\s*frame-ancestors\b/i.test(directive)

/** A rule can only replace a header whole, so the app's policy is read first, and set again without its one directive. */
async function policyEdits(url: URL): Promise<Edit[]> {
  const response = await fetch(url, {
    credentials: 'omit',
    signal: AbortSignal.timeout(rpcPolicy.timeout),
  }).catch((cause) => {
    throw failure('page-not-loaded', `${url.host} cannot be reached.`, { cause })
  })
  void response.body?.cancel()
  const policies = (response.headers.get('content-security-policy') ?? '')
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
        responseHeaders: [{ header: 'x-frame-options', operation: 'remove' }, ...(await policyEdits(url))],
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
