import browser, { type Runtime } from 'webextension-polyfill'

/** True for our own pages, and false for content scripts, whose URL is their site's. */
export const isOwnPage = (sender: Runtime.MessageSender | undefined): boolean =>
  sender?.id === browser.runtime.id && sender.url?.startsWith(browser.runtime.getURL('/')) === true

/** The origin of an http(s) URL. An opaque origin has none. */
export const webOrigin = (url: string | undefined): string | undefined =>
  url && /^https?:\/\//.test(url) && URL.canParse(url) ? new URL(url).origin : undefined

/** The browser's word on which site a content script runs in. A sandboxed frame has its site's URL, but not its origin. */
export const originOf = (sender: Runtime.MessageSender | undefined): string | undefined =>
  webOrigin((sender as { origin?: string } | undefined)?.origin)
