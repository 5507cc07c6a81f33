import './history.css'
import { Download, History as HistoryIcon, SearchX } from 'lucide-react'
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react'
import { matches } from '../../domain/books/filter'
import type { LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { useVocabulary } from '../review/useVocabulary'
import { Freshness } from '../safes/Freshness'
import { QueryState } from '../state/QueryState'
import { BooksDialog } from './BooksDialog'
import { periodOf } from './days'
import { EntryDialog } from './EntryDialog'
import { EntryRow } from './EntryRow'
import { countFilters, Filters, noChoices } from './Filters'
import { useLedger } from './useLedger'

const dateFormat = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' })

/** History reads on by itself until it has about a screenful. */
const screenful = 20

function withDateLabels(entries: readonly LedgerEntry[]): (LedgerEntry | Date)[] {
  let lastDay: number | undefined
  return entries.flatMap((entry) => {
    const date = new Date(entry.timestamp ?? Number.NaN)
    const day = date.setHours(0, 0, 0, 0)
    if (Number.isNaN(day) || day === lastDay) return entry
    lastDay = day
    return [date, entry]
  })
}

export function History({ safe }: { safe: AddedSafe }): ReactNode {
  const [choices, setChoices] = useState(noChoices)
  const [opened, setOpened] = useState<LedgerEntry>()
  const [isExporting, setExporting] = useState(false)
  const { query, entries } = useLedger(safe, choices.kind, choices.showSpam)
  const words = useVocabulary(safe.chainId, [])
  const chosen = useDeferredValue(choices)
  const filter = useMemo(() => ({ ...chosen, ...periodOf(chosen.days, '') }), [chosen])
  const shown = useMemo(
    () => entries.filter((entry) => matches(words, safe, entry, filter)),
    [entries, words, safe.id, filter],
  )
  const rows = useMemo(() => withDateLabels(shown), [shown])

  const { last, isBusy, moreError } = query
  const isFiltered = countFilters(chosen) > 0 || chosen.search.trim() !== ''
  const hasOlder = last?.cursor !== undefined && (entries.at(-1)?.timestamp ?? Infinity) >= (filter.from ?? 0)
  const loadMore = hasOlder ? query.loadMore : undefined
  const wantsMore = shown.length < screenful && !isBusy && !moreError
  useEffect(() => void (wantsMore && loadMore?.()), [wantsMore, last, hasOlder])

  return (
    <Page
      title="History"
      fills
      actions={
        <Button onClick={() => setExporting(true)}>
          <Download aria-hidden /> Export CSV
        </Button>
      }
    >
      <Freshness safe={safe} />
      <Filters safe={safe} entries={entries} choices={choices} onChange={setChoices} />
      <Failure error={moreError} />
      {query.nodeProblem && (
        <Notice tone="warn">
          {query.nodeProblem} Some entries are the server's word, and may not list all that moved.
        </Notice>
      )}
      {query.data && rows.length === 0 && !hasOlder && !isFiltered && (
        <Empty icon={HistoryIcon} title="Nothing here yet" />
      )}
      {query.data && rows.length === 0 && !hasOlder && isFiltered && (
        <Empty icon={SearchX} title="Nothing matches">
          <Button onClick={() => setChoices(noChoices)}>Clear the filters</Button>
        </Empty>
      )}
      {rows.length > 0 && (
        <VirtualList
          key={choices.kind}
          label="History"
          items={rows}
          onNearEnd={loadMore}
          render={(row) =>
            row instanceof Date ? (
              <h2 className="item date">{dateFormat.format(row)}</h2>
            ) : (
              <div className="ledger">
                <EntryRow entry={row} safe={safe} onOpen={() => setOpened(row)} />
              </div>
            )
          }
        />
      )}
      <QueryState query={query} subject="history" />
      {hasOlder && (
        <div className="row">
          {query.isLoadingMore ? (
            <Loading>Reading further back…</Loading>
          ) : (
            <Button kind="quiet" onClick={loadMore}>
              Load older
            </Button>
          )}
          {last?.progress !== undefined && (
            <span className="small muted">{Math.floor(last.progress * 100)}% of the chain is read.</span>
          )}
        </div>
      )}
      {query.data?.source === 'local' && (
        <p className="small muted">From the node alone. It may miss a token that Shards does not know of.</p>
      )}
      {opened && (
        <EntryDialog
          entry={opened}
          safe={safe}
          isFromGateway={query.data?.source === 'gateway'}
          onClose={() => setOpened(undefined)}
        />
      )}
      {isExporting && <BooksDialog safe={safe} days={choices.days} onClose={() => setExporting(false)} />}
    </Page>
  )
}
