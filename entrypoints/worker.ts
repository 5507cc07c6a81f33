import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { earlyStorage } from '../lib/worker/earlyStorage'
import { workerScope } from '../lib/worker/events'
import { startWorker } from '../lib/worker/startWorker'

export default defineUnlistedScript(() => {
  workerScope.workerEvents = startWorker(earlyStorage)
})
