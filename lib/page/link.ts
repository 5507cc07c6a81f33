import type { Runtime } from 'webextension-polyfill'
import { type PageCall, pagePort, type ToPage } from '../protocol/page'

/** Opens a line to the worker, and returns the function that sends on it. Either throws when the extension has gone. */
export type Link = (receive: (message: ToPage) => void, closed: () => void) => (call: PageCall) => void

/** `chrome.runtime` is built when first touched, so a page that never calls the provider does not pay for it. */
export type Chrome = { runtime: Runtime.Static }

export const portLink =
  (chrome: Chrome, extensionId?: string): Link =>
  (receive, closed) => {
    const port = chrome.runtime.connect(extensionId, { name: pagePort })
    port.onMessage.addListener(receive as (message: unknown) => void)
    port.onDisconnect.addListener(() => {
      // Reading the error tells Chromium that it was seen.
      void chrome.runtime.lastError
      closed()
    })
    return (call) => port.postMessage(call)
  }
