import { failure } from '../core/errors'
import type { AddedSafe } from '../domain/safes'
import type { Site } from '../domain/sites'
import type { Engine } from '../wallet/engine'
import type { Asking } from '../wallet/requests/askUser'
import { safeOfSite } from '../wallet/sites/sites'

/** One call from a page. `site` is read afresh each time, since a call can change it. */
export type Context = Asking & { engine: Engine; site(): Site; isHosted?: boolean }

/** `body` is the call's JSON as the page wrote it. */
export type Handlers = Record<string, (context: Context, params: unknown[], body: string) => unknown>

export function connectedSafe({ engine, site }: Context): AddedSafe {
  const safe = safeOfSite(engine, site())
  if (!safe)
    throw failure('unauthorized', 'This site is not connected to Shards. Call eth_requestAccounts first.')
  return safe
}

/**
 * A payment that the page sends again after the worker died gets its first request's answer, even if the site has
 * been disconnected since: any other error would say that nothing will be paid.
 */
export function isSentAgain({ engine, id }: Context): boolean {
  const ask = engine.store.requests.get(id)?.ask
  return ask?.kind === 'transaction' && !ask.signs
}
