import type { Browser } from 'webextension-polyfill'
import { type FirstRead, workerScope } from './events'

/** All that storage held when this worker woke. Whichever script asks first starts the read. */
export const firstRead = ({ storage }: Browser): FirstRead =>
  (workerScope.firstRead ??= { local: storage.local.get(null), session: storage.session.get(null) })
