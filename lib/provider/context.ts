import { CodedError, codes } from '../core/errors'
import type { AddedSafe } from '../protocol/safes'
import type { Site } from '../protocol/sites'
import type { Asking } from '../wallet/requests/askUser'
import { safeOfSite } from '../wallet/sites/sites'
import type { Wallet } from '../wallet/wallet'

/** One call from a page. `site` is read afresh each time, since a call can change it. */
export type Context = Asking & { wallet: Wallet; site(): Site; isHosted?: boolean }

export type Handlers = Record<string, (context: Context, params: unknown[]) => unknown>

export function connectedSafe({ wallet, site }: Context): AddedSafe {
  const safe = safeOfSite(wallet, site())
  if (!safe)
    throw new CodedError(
      codes.unauthorized,
      'This site is not connected to Shards. Call eth_requestAccounts first.',
    )
  return safe
}
