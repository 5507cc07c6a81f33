import { Download, History as HistoryIcon } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { groupOfProposals } from '../../domain/archive'
import type { HistoryEntry, HistoryFilter } from '../../domain/backend'
import { executedEntries } from '../../domain/history'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Checkbox } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { Tabs } from '../kit/Tabs'
import { VirtualList } from '../kit/VirtualList'
import { useVocabulary } from '../review/useVocabulary'
import { Freshness } from '../safes/Freshness'
import { QueryState } from '../state/QueryState'
import { useStoredRows } from '../state/stored'
import { useAction } from '../state/useAction'
import { usePagedQuery } from '../state/usePagedQuery'
import { EntryDialog, EntryRow } from './Entry'
import { withOwn } from './entries'
import { exportHistory } from './exportHistory'

/** Our own receipts only fill in for a backend that is behind. */
const mostOwnShown = 50

const dateFormat = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' })

function withDateLabels(entries: readonly HistoryEntry[]): (HistoryEntry | Date)[] {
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
  const [filter, setFilter] = useState<HistoryFilter>('all')
  const [showSpam, setShowSpam] = useState(false)
  const [opened, setOpened] = useState<HistoryEntry>()
  const input = { safe: safe.id, filter, showSpam }
  const query = usePagedQuery('history', input, safe.state.nonce)
  const { rows: proposals } = useStoredRows('proposals', {
    group: groupOfProposals(safe.id, 'transaction'),
    limit: mostOwnShown,
  })
  const words = useVocabulary(safe.chainId, [])
  const exporting = useAction()
  const own = useMemo(
    () => (filter === 'all' || filter === 'multisig' ? executedEntries(proposals) : []),
    [filter, proposals],
  )
  const rows = useMemo(() => withDateLabels(withOwn(query.items, own)), [query.items, own])

  const { last } = query
  return (
    <Page
      title="History"
      fills
      actions={
        <Button
          busy={exporting.busy}
          onClick={() => exporting.run(() => exportHistory(safe, words, input, own))}
        >
          <Download aria-hidden /> Export CSV
        </Button>
      }
    >
      <Freshness safe={safe} />
      <div className="row wrap spread">
        <Tabs
          label="Filter"
          value={filter}
          options={[
            ['all', 'All'],
            ['incoming', 'Incoming'],
            ['multisig', 'By owners'],
            ['module', 'By modules'],
          ]}
          onChange={setFilter}
        />
        <Checkbox label="Show spam" checked={showSpam} onChange={setShowSpam} />
      </div>
      <Failure error={exporting.error ?? query.moreError} />
      {query.data && rows.length === 0 && !last?.cursor && (
        <Empty icon={HistoryIcon} title="Nothing here yet" />
      )}
      {rows.length > 0 && (
        <VirtualList
          key={filter}
          label="History"
          items={rows}
          onNearEnd={query.loadMore}
          render={(row) =>
            row instanceof Date ? (
              <h2 className="item date">{dateFormat.format(row)}</h2>
            ) : (
              <EntryRow entry={row} safe={safe} onOpen={() => setOpened(row)} />
            )
          }
        />
      )}
      <QueryState query={query} subject="history" />
      {last?.cursor && (
        <div className="row">
          {query.isLoadingMore ? (
            <Loading>Reading further back…</Loading>
          ) : (
            <Button kind="quiet" onClick={query.loadMore}>
              Load older
            </Button>
          )}
          {last.progress !== undefined && (
            <span className="small muted">{Math.floor(last.progress * 100)}% of the chain is read.</span>
          )}
        </div>
      )}
      {query.data?.source === 'local' && (
        <Notice>
          From the Safe's own events. The node cannot show unknown tokens that moved, what a module did, or
          calls made through another contract.
        </Notice>
      )}
      {opened && (
        <EntryDialog
          entry={opened}
          safe={safe}
          isFromGateway={query.data?.source === 'gateway' && !own.includes(opened)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Page>
  )
}
