import { failure } from '../core/errors'
import type { AddedSafe } from '../protocol/safes'
import type { Site } from '../protocol/sites'
import type { Asking } from '../wallet/requests/askUser'
import { safeOfSite } from '../wallet/sites/sites'
import type { Wallet } from '../wallet/wallet'

/** One call from a page. `site` is read afresh each time, since a call can change it. */
export type Context = Asking & { wallet: Wallet; site(): Site; isHosted?: boolean }

/** `body` is the call's JSON as the page wrote it. */
export type Handlers = Record<string, (context: Context, params: unknown[], body: string) => unknown>

export function connectedSafe({ wallet, site }: Context): AddedSafe {
  const safe = safeOfSite(wallet, site())
  if (!safe)
    throw failure('unauthorized', 'This site is not connected to Shards. Call eth_requestAccounts first.')
  return safe
}

/**
 * A payment that the page sends again after the worker died gets its first request's answer, even if the site has
 * been disconnected since: any other error would say that nothing will be paid.
 */
export function isSentAgain({ wallet, id }: Context): boolean {
  const ask = wallet.store.requests.get(id)?.ask
  return ask?.kind === 'transaction' && !ask.signs
}
