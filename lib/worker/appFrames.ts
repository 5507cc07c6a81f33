import browser, { type DeclarativeNetRequest } from 'webextension-polyfill'
import { appUrl } from '../apps/savedApps'
import { rpcPolicy } from '../core/constants'
import { invalid } from '../core/errors'
import type { Wallet } from '../wallet/wallet'

type Edit = { header: string; operation: 'remove' | 'set'; value?: string }

const isAboutFraming = (directive: string): boolean => /^\s*frame-ancestors\b/i.test(directive)

/** A rule can only replace a header whole, so the app's policy is read first, and set again without its one directive. */
async function policyEdits(url: URL): Promise<Edit[]> {
  const response = await fetch(url, {
    credentials: 'omit',
    signal: AbortSignal.timeout(rpcPolicy.timeout),
  }).catch(() => {
    throw invalid(`${url.host} cannot be reached.`)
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
    throw invalid(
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
  wallet: Wallet,
  { tabId, url: text, safe }: { tabId: number; url: string; safe: string },
): Promise<void> {
  return wallet.lock(`frame ${tabId}`, async () => {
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
    await wallet.store.appFrames.put({ id: tabId, origin: url.origin, safe })
  })
}

export function closeApp(wallet: Wallet, { tabId }: { tabId: number }): Promise<void> {
  const { appFrames, listeners } = wallet.store
  return wallet.lock(`frame ${tabId}`, async () => {
    if (!appFrames.get(tabId)) return
    await appFrames.remove(tabId)
    for (const listener of listeners.all()) if (listener.tabId === tabId) await listeners.remove(listener.id)
    await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [tabId] })
  })
}
