import type { Runtime } from 'webextension-polyfill'
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { explainSignerTab } from '../lib/page/signerNotice'
import { relayToWallets } from '../lib/page/signerRelay'

declare const chrome: { runtime: Runtime.Static }

export default defineUnlistedScript(() => {
  explainSignerTab()
  relayToWallets(chrome.runtime)
})
