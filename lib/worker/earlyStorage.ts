// The worker imports this file first, so that the browser reads storage while the rest of its code is evaluated.
import browser from 'webextension-polyfill'
import { indexedDbArchive } from '../storage/archive'
import type { Area } from '../storage/area'
import { indexedDbCacheStore } from '../storage/cacheStore'
import { workerScope } from './events'
import { firstRead } from './firstRead'

/** For the one store that a worker opens, which reads each area once. */
function readEarly(name: 'local' | 'session'): Area {
  const [area, held] = [browser.storage[name], firstRead(browser)[name]]
  return { get: () => held, set: (items) => area.set(items), remove: (keys) => area.remove(keys) }
}

export const earlyStorage = {
  local: readEarly('local'),
  session: readEarly('session'),
  archive: indexedDbArchive(),
  cacheStore: indexedDbCacheStore(browser.runtime.getManifest().version),
}

export type StoragePlaces = typeof earlyStorage

// A review is about to be made, and it reads both databases. Any read opens one, and the review tells of a failure.
if (workerScope.earlyWindow)
  void Promise.allSettled([earlyStorage.archive.get(''), earlyStorage.cacheStore.get('')])
