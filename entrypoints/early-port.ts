import type { Runtime } from 'webextension-polyfill'
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { openEarlyPort } from '../lib/ui/state/earlyPort'

declare const chrome: { runtime: Runtime.Static }

export default defineUnlistedScript(() => openEarlyPort(chrome.runtime))
