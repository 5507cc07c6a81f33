import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { earlyStorage } from '../lib/worker/earlyStorage'
import { workerScope } from '../lib/worker/events'
import { startWorker } from '../lib/worker/startWorker'

export default defineUnlistedScript({
  // Or WXT would end each of its chunks with a variable's name.
  globalName: false,
  main() {
    workerScope.workerEvents = startWorker(earlyStorage)
  },
})
