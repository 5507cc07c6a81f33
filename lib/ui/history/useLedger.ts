import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { second } from '../../core/constants'
import { largest } from '../../core/lists'
import type { HistoryFilter } from '../../domain/backend'
import { type LedgerEntry, newestFirst } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { type Paged, usePagedQuery } from '../state/usePagedQuery'
import { useQuery } from '../state/useQuery'

/** Some minutes even on the fastest chain, which is as far as a server lags. */
const recentBlocks = 1000n

const cacheSpent = 31 * second

/** The pages so far, and with each new block what the node has seen since the screen was opened. */
export function useLedger(
  safe: AddedSafe,
  filter: HistoryFilter,
  showSpam: boolean,
): { query: Paged<LedgerEntry>; entries: LedgerEntry[] } {
  const [floor] = useState(largest(0n, safe.state.block - recentBlocks))
  const query = usePagedQuery('ledger', { safe: safe.id, filter, showSpam }, safe.state.nonce)
  // The first page may have come from the cache, and be older than the node's look reaches.
  const refresh = useEffectEvent(() => query.refresh())
  useEffect(() => {
    const timer = setTimeout(refresh, cacheSpent)
    return () => clearTimeout(timer)
  }, [])
  const recent = useQuery('recentLedger', { safe: safe.id, floor }, safe.state.block).data?.data
  const { items, last } = query
  const entries = useMemo(() => {
    const confirmed = new Set(items.flatMap(({ place, txHash }) => (place ? [txHash] : [])))
    // One that is older than the pages so far would stand beyond a hole.
    const oldest = last?.cursor ? items.at(-1) : undefined
    const fresh = (recent ?? []).filter(
      (entry) => !confirmed.has(entry.txHash) && (!oldest || newestFirst(entry, oldest) < 0),
    )
    const hashes = new Set(fresh.map(({ txHash }) => txHash))
    return fresh.length > 0
      ? [...fresh, ...items.filter(({ txHash }) => !hashes.has(txHash))].sort(newestFirst)
      : items
  }, [items, last, recent])
  return { query, entries: query.isLoading ? [] : entries }
}
