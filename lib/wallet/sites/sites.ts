import { numberToHex } from 'viem'
import { type CodedError, failure } from '../../core/errors'
import type { SiteView } from '../../protocol/page'
import type { AddedSafe } from '../../protocol/safes'
import type { Site } from '../../protocol/sites'
import { safeOf, settingsOf, type Wallet } from '../wallet'

/** A site that Shards has no record of starts on the current Safe's chain. */
export function siteOf(wallet: Wallet, origin: string): Site {
  const { sites, safes } = wallet.store
  const chainId = safes.get(settingsOf(wallet).currentSafe ?? '')?.chainId ?? 1
  return (
    sites.get(origin) ?? { id: origin, chainId, replyEarly: false, asMetaMask: false, signOnChain: false }
  )
}

/** In the app host, a dapp has the host's Safe, whatever it has in tabs of its own. */
export function hostedSite(wallet: Wallet, origin: string, tabId: number): Site | undefined {
  const frame = wallet.store.appFrames.get(tabId)
  const safe = frame?.origin === origin ? wallet.store.safes.get(frame.safe) : undefined
  return safe && { ...siteOf(wallet, origin), safe: safe.id, chainId: safe.chainId }
}

export const safeOfSite = ({ store }: Wallet, site: Site): AddedSafe | undefined =>
  store.safes.get(site.safe ?? '')

/** Whether the origin has a Safe, in its own tabs or in the app host. */
export const isConnected = (wallet: Wallet, origin: string): boolean =>
  safeOfSite(wallet, siteOf(wallet, origin)) !== undefined ||
  wallet.store.appFrames.all().some((frame) => frame.origin === origin)

export const disconnected = (): CodedError =>
  failure('unauthorized', 'This site was disconnected from the Safe, so it is not given the signature.')

export function viewOf(wallet: Wallet, site: Site): SiteView {
  const safe = safeOfSite(wallet, site)
  return { accounts: safe ? [safe.safe] : [], chainId: numberToHex(site.chainId) }
}

export async function editSite(
  wallet: Wallet,
  { origin, ...changes }: { origin: string } & Partial<Omit<Site, 'id'>>,
): Promise<void> {
  await wallet.store.sites.change(origin, () => ({ ...siteOf(wallet, origin), ...changes }))
}

export async function connectSite(
  wallet: Wallet,
  { origin, safe }: { origin: string; safe: string },
): Promise<void> {
  await editSite(wallet, { origin, safe, chainId: safeOf(wallet, safe).chainId })
}
