import type { Browser } from 'webextension-polyfill'
import { type FirstRead, workerScope } from './events'

/** All that storage held when this worker woke. Whichever script asks first starts the read. */
export const firstRead = (browser: Browser): FirstRead =>
  (workerScope.firstRead ??= {
    local: browser.storage.local.get(null),
    session: browser.storage.session.get(null),
  })
