// Everything here is injected into every page, so it imports nothing that has weight.
import type { ErrorData } from '../core/errors'

export const pagePort = 'provider'

/** DOM events between the page's world and the relay. Their `detail` is JSON text, which Firefox lets across. */
export const toRelayEvent = 'shards:request'
export const toPageEvent = 'shards:reply'

/** `body` is the JSON of `{ method, params }`. The relay chooses `id` and keeps it when it sends the call again. */
export type PageCall = { id: string; body: string }

export type Reply<Id> = { id: Id; result?: unknown; error?: ErrorData }

/** All that a site knows of the wallet. The provider turns differences into events. */
export type SiteView = { accounts: string[]; chainId: string }

export type SiteUpdate = { type: 'site'; origin: string; view: SiteView }

export type ToPage = Reply<number> | { view: SiteView } | { disconnected: ErrorData }

/** Asks for the `SiteView`, after a time in which the page could not be told of changes. */
export const viewMethod = 'shards_getView'

/** The app host posts this to its frame, and the relay there posts it back. */
export const frameProbe = 'shards:where'
