import { useState } from 'react'
import { messageOf } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import type { Page, Sourced } from '../../domain/backend'
import type { QueryData, QueryInput } from '../../worker/commands'
import type { Answer } from './useLoaded'
import { fetchQuery, useQuery } from './useQuery'

type PagedName = 'history' | 'collectibles'
type ItemOf<Name extends PagedName> = QueryData<Name>['items'][number]

export type Paged<T> = Answer<Sourced<Page<T>>> & {
  items: T[]
  last?: Page<T>
  moreError?: string
  isLoadingMore: boolean
  loadMore(): void
}

/** Pages shift as new entries arrive, so one may repeat the end of another. */
export const joinPages = <T extends { id: string }>(pages: readonly Page<T>[]): T[] => {
  const last = pages.at(-1)
  return last?.isWhole
    ? last.items
    : uniqueBy(
        pages.flatMap(({ items }) => items),
        ({ id }) => id,
      )
}

export function usePagedQuery<Name extends PagedName>(
  name: Name,
  input: QueryInput<Name>,
  revision?: unknown,
): Paged<ItemOf<Name>> {
  type Item = ItemOf<Name>
  const first = useQuery(name, input, revision) as Answer<Sourced<Page<Item>>>
  const [more, setMore] = useState<{
    after?: unknown
    pages: Page<Item>[]
    items?: Item[]
    isLoading?: boolean
    error?: string
  }>({ pages: [] })
  const later = more.after === first.data ? more : { pages: [] }
  const pages = first.data ? [first.data.data, ...later.pages] : []
  const last = pages.at(-1)

  function loadMore(): void {
    const after = first.data
    if (!after || !last?.cursor || later.isLoading) return
    setMore({ ...later, after, isLoading: true, error: undefined })
    const settle = (next: Partial<typeof more>): void =>
      setMore((current) =>
        current.after === after ? { ...later, after, error: undefined, ...next } : current,
      )
    fetchQuery(name, { ...input, cursor: last.cursor, source: after.source }).then(
      ({ data }) =>
        settle({
          pages: [...later.pages, data as Page<Item>],
          items: joinPages([...pages, data as Page<Item>]),
        }),
      (error) => settle({ error: messageOf(error) }),
    )
  }

  return {
    ...first,
    items: later.items ?? first.data?.data.items ?? [],
    last,
    moreError: later.error,
    isLoadingMore: later.isLoading === true,
    loadMore,
  }
}
