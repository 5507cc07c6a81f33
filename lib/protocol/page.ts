// Everything here is injected into every page, so it imports nothing that has weight.
import type { ErrorData } from '../core/errors'

export const pagePort = 'provider'

/** `body` is the JSON of `{ method, params }`. A call that is sent again keeps its `id`, and names the `session` that first got it. */
export type PageCall = { id: string; body: string; session?: number }

/** All that a site knows of the wallet. The provider turns differences into events. */
export type SiteView = { accounts: string[]; chainId: string }

export type ToPage =
  { id: string; result?: unknown; error?: ErrorData } | { view: SiteView; session?: number }

/** Asks for the `SiteView`, after a time in which the page could not be told of changes. */
export const viewMethod = 'shards_getView'

/** The DOM event by which the worker tells a page, with or without a port, that its view may have changed. */
export const changedEvent = 'shards:changed'

/** The app host posts this to its frame, and our script there posts it back. */
export const frameProbe = 'shards:where'
