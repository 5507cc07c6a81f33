import { QueryClient } from '@tanstack/query-core'
import { cacheLifetime } from '../core/constants'

export type Cached<T> = { data: T; updatedAt: number }

/** Where the cache outlives the worker. */
export type Shelf = {
  get(key: string): Promise<Cached<unknown> | undefined>
  set(key: string, value: Cached<unknown>): Promise<void>
}

export type Cache = {
  /** What is held, however stale, if it is under 24 hours old. It asks nobody. */
  peek<T>(key: readonly unknown[]): Promise<Cached<T> | undefined>
  /** What is held if it is younger than `freshFor`, and else one request, however many ask at once. */
  fetch<T>(key: readonly unknown[], freshFor: number, load: () => Promise<T>): Promise<Cached<T>>
  put(key: readonly unknown[], data: unknown): Promise<void>
  invalidate(keyPrefix: readonly unknown[]): void
}

export function createCache(shelf: Shelf): Cache {
  // "always": the browser's offline flag says nothing of a node on this machine.
  const client = new QueryClient({
    defaultOptions: {
      queries: { gcTime: cacheLifetime, retry: false, networkMode: 'always', structuralSharing: false },
    },
  })

  async function peek<T>(queryKey: readonly unknown[]): Promise<Cached<T> | undefined> {
    if (client.getQueryData(queryKey) === undefined) {
      const shelved = await shelf.get(JSON.stringify(queryKey)).catch(() => undefined)
      if (shelved && client.getQueryData(queryKey) === undefined)
        client.setQueryData(queryKey, shelved.data, { updatedAt: shelved.updatedAt })
    }
    const state = client.getQueryState<T>(queryKey)
    return state?.data !== undefined && Date.now() - state.dataUpdatedAt < cacheLifetime
      ? { data: state.data, updatedAt: state.dataUpdatedAt }
      : undefined
  }

  return {
    peek,
    async fetch<T>(queryKey: readonly unknown[], staleTime: number, load: () => Promise<T>) {
      await peek(queryKey)
      async function queryFn(): Promise<T> {
        const data = await load()
        shelf.set(JSON.stringify(queryKey), { data, updatedAt: Date.now() }).catch(() => {})
        return data
      }
      const data = await client.fetchQuery({ queryKey, staleTime, queryFn })
      return { data, updatedAt: client.getQueryState(queryKey)?.dataUpdatedAt ?? Date.now() }
    },
    async put(queryKey, data) {
      client.setQueryData(queryKey, data)
      await shelf.set(JSON.stringify(queryKey), { data, updatedAt: Date.now() }).catch(() => {})
    },
    invalidate: (queryKey) => void client.invalidateQueries({ queryKey, refetchType: 'none' }),
  }
}
