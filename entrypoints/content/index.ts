import { defineContentScript } from 'wxt/utils/define-content-script'
import type { Chrome } from '../../lib/page/link'
import { relay } from '../../lib/page/relay'

// Firefox has this object too. The polyfill would double what every page has to load.
declare const chrome: Chrome

export default defineContentScript({
  include: ['firefox'],
  matches: ['http://*/*', 'https://*/*'],
  runAt: 'document_start',
  allFrames: true,
  main: () => relay(chrome),
})
