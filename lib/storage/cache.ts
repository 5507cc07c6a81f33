import { QueryClient } from '@tanstack/query-core'
import * as z from 'zod/mini'
import { type Clock, systemClock } from '../core/clock'
import { cacheLifetime } from '../core/constants'

export type Cached<T> = { data: T; updatedAt: number }

/** Where the cache outlives the worker. */
export type CacheStore = {
  get(key: string): Promise<unknown>
  set(key: string, value: Cached<unknown>): Promise<void>
}

/** What comes back from the store has to pass a schema, and counts as absent if it does not. */
export type Cache = {
  /** What is held, however stale, if it is under 24 hours old. It asks nobody. */
  peek<T>(key: readonly unknown[], schema: z.ZodMiniType<T>): Promise<Cached<T> | undefined>
  /**
   * What is held if it is younger than `freshFor`, and else one request, however many ask at once.
   * With no schema the answer lasts only as long as the worker.
   */
  fetch<T>(
    key: readonly unknown[],
    freshFor: number,
    load: () => Promise<T>,
    schema?: z.ZodMiniType<T>,
  ): Promise<Cached<T>>
  put(key: readonly unknown[], data: unknown): Promise<void>
  invalidate(keyPrefix: readonly unknown[]): void
}

export function createCache(cacheStore: CacheStore, clock: Clock = systemClock): Cache {
  // "always": the browser's offline flag says nothing of a node on this machine.
  const client = new QueryClient({
    defaultOptions: {
      queries: { gcTime: cacheLifetime, retry: false, networkMode: 'always', structuralSharing: false },
    },
  })

  // The store only saves requests, so Shards works on without one.
  const shelve = (key: readonly unknown[], cached: Cached<unknown>): Promise<void> =>
    cacheStore.set(JSON.stringify(key), cached).catch(() => {})
  const unshelve = <T>(key: readonly unknown[], data: z.ZodMiniType<T>): Promise<Cached<T> | undefined> =>
    cacheStore
      .get(JSON.stringify(key))
      .then((row) => z.object({ data, updatedAt: z.number() }).safeParse(row).data as Cached<T> | undefined)
      .catch(() => undefined)

  async function held<T>(key: readonly unknown[], schema?: z.ZodMiniType<T>): Promise<Cached<T> | undefined> {
    const shelved = schema && !client.getQueryData(key) ? await unshelve(key, schema) : undefined
    if (shelved && !client.getQueryData(key)) client.setQueryData(key, shelved)
    return client.getQueryData<Cached<T>>(key)
  }

  return {
    async peek(key, schema) {
      const cached = await held(key, schema)
      return cached && Math.abs(clock.now() - cached.updatedAt) < cacheLifetime ? cached : undefined
    },

    async fetch<T>(
      queryKey: readonly unknown[],
      freshFor: number,
      load: () => Promise<T>,
      schema?: z.ZodMiniType<T>,
    ) {
      const cached = await held(queryKey, schema)
      const age = cached && clock.now() - cached.updatedAt
      // An age below zero means that the clock was put back, and says nothing of how old the answer is.
      if (age !== undefined && (age < 0 || age >= freshFor))
        client.getQueryCache().find({ queryKey })?.invalidate()
      async function queryFn(): Promise<Cached<T>> {
        const fresh = { data: await load(), updatedAt: clock.now() }
        if (schema) void shelve(queryKey, fresh)
        return fresh
      }
      return client.fetchQuery({ queryKey, queryFn, staleTime: Number.POSITIVE_INFINITY })
    },

    put(key, data) {
      const cached = { data, updatedAt: clock.now() }
      client.setQueryData(key, cached)
      return shelve(key, cached)
    },

    invalidate: (queryKey) => void client.invalidateQueries({ queryKey, refetchType: 'none' }),
  }
}
