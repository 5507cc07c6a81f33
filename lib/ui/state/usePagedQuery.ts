import { useInfiniteQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { kindOfError } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import type { Page, Sourced } from '../../domain/backend'
import { encode } from '../../protocol/wire'
import type { QueryData, QueryInput } from '../../worker/commands'
import { type Answer, askAgain, keepAcrossRevisions } from './answer'
import { queryClient } from './queryClient'
import { fetchQuery } from './useQuery'

type PagedName = 'ledger' | 'collectibles'
type ItemOf<Name extends PagedName> = QueryData<Name>['items'][number]

export type Paged<T> = Answer<Sourced<Page<T>>> & {
  items: T[]
  last?: Page<T>
  /** Why the node could not check some of the pages. */
  nodeProblem?: string
  moreError?: string
  isLoadingMore: boolean
  isBusy: boolean
  /** Asks again for the pages on show, which stay until the answer is there. */
  refresh(): void
  /** Absent while the pages on show are old ones, whose cursor may no longer hold. */
  loadMore?(): void
}

/** Pages shift as new entries arrive, so one may repeat the end of another. */
const joinPages = <T extends { id: string }>(pages: readonly Page<T>[]): T[] => {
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
  type Answered = Sourced<Page<ItemOf<Name>>>
  const queryKey = ['pages', name, encode(input), encode([revision])]
  const query = useInfiniteQuery(
    {
      queryKey,
      initialPageParam: {},
      queryFn: ({ pageParam }) => fetchQuery(name, { ...input, ...pageParam }) as Promise<Answered>,
      getNextPageParam: ({ data: { cursor } }: Answered, [first]) =>
        cursor ? { cursor, source: first?.source } : undefined,
      placeholderData: keepAcrossRevisions(queryKey),
      // Comparing thousands of rows costs more than drawing the few in view.
      structuralSharing: false,
    },
    queryClient,
  )
  const error = query.isFetchNextPageError ? undefined : query.error?.message
  const loaded = query.data?.pages
  const pages = useMemo(() => (error ? [] : (loaded ?? [])), [error, loaded])
  const isCurrent = loaded && !query.isPlaceholderData && !query.isRefetching
  return {
    data: pages[0],
    error,
    errorKind: error ? kindOfError(query.error) : undefined,
    isLoading: pages.length === 0 && !error,
    retry: () => askAgain(queryKey, error !== undefined),
    items: useMemo(() => joinPages(pages.map(({ data }) => data)), [pages]),
    last: pages.at(-1)?.data,
    nodeProblem: pages.find(({ data }) => data.nodeProblem)?.data.nodeProblem,
    moreError: query.isFetchNextPageError ? query.error.message : undefined,
    isLoadingMore: query.isFetchingNextPage,
    isBusy: query.isFetching,
    refresh() {
      // A whole page stands for all before it, and each would be asked for again.
      const last = loaded?.at(-1)
      if (last?.data.isWhole && !error)
        queryClient.setQueryData(queryKey, { pages: [last], pageParams: [{}] })
      void query.refetch()
    },
    loadMore: isCurrent
      ? () => void (query.hasNextPage && query.fetchNextPage({ cancelRefetch: false }))
      : undefined,
  }
}
