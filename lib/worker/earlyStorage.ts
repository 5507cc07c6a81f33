// Storage is slow to list for a while after much was removed from it. So the worker imports this file first, and the
// read runs while the rest of its code is evaluated.
import browser from 'webextension-polyfill'
import type { Area } from '../storage/area'

const { local } = browser.storage
const firstRead = local.get(null)

/** `storage.local` for the one store that a worker opens, which reads it once. */
export const earlyStorage: Area = {
  get: () => firstRead,
  set: (items) => local.set(items),
  remove: (keys) => local.remove(keys),
}
