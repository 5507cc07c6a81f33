import { defineBackground } from 'wxt/utils/define-background'
import { earlyStorage } from '../../lib/worker/earlyStorage'
import { startWorker } from '../../lib/worker/startWorker'

export default defineBackground(() => startWorker(earlyStorage))
