import { numberToHex } from 'viem'
import { type CodedError, failure } from '../../core/errors'
import type { AddedSafe } from '../../domain/safes'
import type { Site } from '../../domain/sites'
import type { SiteView } from '../../protocol/page'
import { copiedIdOf, type Engine, safeOf, settingsOf } from '../engine'

/** A site that Shards has no record of starts on the current Safe's chain. */
export function siteOf(engine: Engine, origin: string): Site {
  const { sites, safes } = engine.store
  const chainId = safes.get(settingsOf(engine).currentSafe ?? '')?.chainId ?? 1
  return (
    sites.get(origin) ?? { id: origin, chainId, replyEarly: false, asMetaMask: false, signOnChain: false }
  )
}

/** In the app host, a dapp has the host's Safe, whatever it has in tabs of its own. */
export function hostedSite(engine: Engine, origin: string, tabId: number): Site | undefined {
  const frame = engine.store.appFrames.get(tabId)
  const safe = frame?.origin === origin ? engine.store.safes.get(frame.safe) : undefined
  return safe && { ...siteOf(engine, origin), safe: safe.id, chainId: safe.chainId }
}

export const safeOfSite = ({ store }: Engine, site: Site): AddedSafe | undefined =>
  store.safes.get(site.safe ?? '')

/** Whether the origin has a Safe, in its own tabs or in the app host. */
export const isConnected = (engine: Engine, origin: string): boolean =>
  safeOfSite(engine, siteOf(engine, origin)) !== undefined ||
  engine.store.appFrames.all().some((frame) => frame.origin === origin)

export const disconnected = (): CodedError =>
  failure('unauthorized', 'This site was disconnected from the Safe, so it is not given the signature.')

export function viewOf(engine: Engine, site: Site): SiteView {
  const safe = safeOfSite(engine, site)
  return { accounts: safe ? [safe.safe] : [], chainId: numberToHex(copiedIdOf(engine, site.chainId)) }
}

export async function editSite(
  engine: Engine,
  { origin, ...changes }: { origin: string } & Partial<Omit<Site, 'id'>>,
): Promise<void> {
  await engine.store.sites.change(origin, () => ({ ...siteOf(engine, origin), ...changes }))
}

export async function connectSite(
  engine: Engine,
  { origin, safe }: { origin: string; safe: string },
): Promise<void> {
  await editSite(engine, { origin, safe, chainId: safeOf(engine, safe).chainId })
}
