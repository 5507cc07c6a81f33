// The worker imports this file first, so that the browser reads storage while the rest of its code is evaluated.
import browser from 'webextension-polyfill'
import { indexedDbArchive } from '../storage/archive'
import type { Area } from '../storage/area'
import { indexedDbCacheStore } from '../storage/cacheStore'
import { workerScope } from './events'

const { local, session } = browser.storage

/** For the one store that a worker opens, which reads each area once. */
const readEarly = (area: typeof local | typeof session): Area => {
  const firstRead = area.get(null)
  return { get: () => firstRead, set: (items) => area.set(items), remove: (keys) => area.remove(keys) }
}

export const earlyStorage = {
  local: readEarly(local),
  session: readEarly(session),
  archive: indexedDbArchive(),
  cacheStore: indexedDbCacheStore(browser.runtime.getManifest().version),
}

export type StoragePlaces = typeof earlyStorage

// A review is about to be made, and it reads both databases. Any read opens one, and the review tells of a failure.
if (workerScope.earlyWindow)
  void Promise.allSettled([earlyStorage.archive.get(''), earlyStorage.cacheStore.get('')])
