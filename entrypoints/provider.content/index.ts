import { defineContentScript } from 'wxt/utils/define-content-script'
import { announce } from '../../lib/page/announce'
import { directLink } from '../../lib/page/directLink'
import type { Chrome } from '../../lib/page/link'
import { createProvider } from '../../lib/page/provider'
import { relayedLink } from '../../lib/page/relay'

declare const chrome: Chrome

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  runAt: 'document_start',
  allFrames: true,
  world: 'MAIN',
  main: () => announce(createProvider(import.meta.env.FIREFOX ? relayedLink() : directLink(chrome))),
})
