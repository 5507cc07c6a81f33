import { createStore, delMany, entries, get, set } from 'idb-keyval'
import { cacheLifetime } from '../core/constants'
import type { Cached, CacheStore } from './cache'

const database = createStore('shards-cache', 'queries')

// An update may change the shape of what is cached, so each version of the extension has keys of its own.
export const indexedDbCacheStore = (version: string): CacheStore => ({
  get: (key) => get(`${version} ${key}`, database),
  set: (key, value) => set(`${version} ${key}`, value, database),
})

export async function sweepCacheStore(): Promise<void> {
  const expired = (await entries<string, Cached<unknown>>(database)).filter(
    ([, { updatedAt }]) => !(Math.abs(Date.now() - updatedAt) <= cacheLifetime),
  )
  await delMany(
    expired.map(([key]) => key),
    database,
  )
}
