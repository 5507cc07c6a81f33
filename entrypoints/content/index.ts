import type { Runtime } from 'webextension-polyfill'
import { defineContentScript } from 'wxt/utils/define-content-script'
import { relay } from '../../lib/page/relay'

// Both browsers have this object. The polyfill would double what every page has to load.
declare const chrome: { runtime: Runtime.Static }

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  runAt: 'document_start',
  allFrames: true,
  // This only picks WXT's lighter wrapper. wxt.config.ts puts the script in the isolated world.
  world: 'MAIN',
  // `chrome.runtime` is built when first touched, so a page that never calls the provider does not pay for it.
  main: () => relay(chrome),
})
