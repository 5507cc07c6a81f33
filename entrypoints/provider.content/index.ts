import { defineContentScript } from 'wxt/utils/define-content-script'
import { announce } from '../../lib/page/announce'
import { createProvider } from '../../lib/page/provider'

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  runAt: 'document_start',
  allFrames: true,
  world: 'MAIN',
  main: () => announce(createProvider()),
})
