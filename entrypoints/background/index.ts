import type { Browser } from 'webextension-polyfill'
import { defineBackground } from 'wxt/utils/define-background'
import { listen } from '../../lib/worker/listen'

declare const chrome: Browser

export default defineBackground(() => listen(chrome))
