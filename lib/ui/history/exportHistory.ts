import { failure } from '../../core/errors'
import { chunks, unique } from '../../core/lists'
import type { BackendKind, HistoryEntry, Page } from '../../domain/backend'
import { lacksCall } from '../../domain/history'
import type { AddedSafe } from '../../domain/safes'
import type { Vocabulary } from '../../safe/describe'
import type { QueryInput } from '../../worker/commands'
import { download } from '../kit/files'
import { joinPages } from '../state/usePagedQuery'
import { fetchQuery } from '../state/useQuery'
import { command } from '../state/worker'
import { tokensIn, withOwn } from './entries'
import { historyCsv } from './historyCsv'

const callsAtOnce = 4

async function readAllPages(input: QueryInput<'history'>): Promise<HistoryEntry[]> {
  const pages: Page<HistoryEntry>[] = []
  let source: BackendKind | undefined
  do {
    const told = await fetchQuery('history', { ...input, cursor: pages.at(-1)?.cursor, source })
    if (told.problem)
      throw failure(
        'backend-unreachable',
        `${told.problem} The newest entries could be missing, so nothing was exported.`,
      )
    if (pages.some(({ cursor }) => cursor === told.data.cursor))
      throw failure('bad-reply', "The server's pages run in a circle, so nothing was exported.")
    pages.push(told.data)
    source = told.source
  } while (pages.at(-1)?.cursor)
  return joinPages(pages)
}

/** The gateway sums up a batch as "3 calls", and its payments are only in the details. */
async function withCall(safe: string, entry: HistoryEntry): Promise<HistoryEntry> {
  if (!lacksCall(entry)) return entry
  const { data: call } = await fetchQuery('call', { safe, id: entry.id })
  return { ...entry, what: { kind: 'call', call } }
}

/** Saves the whole history, or nothing: a file with payments missing would look just as complete. */
export async function exportHistory(
  safe: AddedSafe,
  words: Vocabulary,
  input: QueryInput<'history'>,
  own: HistoryEntry[],
): Promise<void> {
  const entries: HistoryEntry[] = []
  for (const some of chunks(withOwn(await readAllPages(input), own), callsAtOnce))
    entries.push(...(await Promise.all(some.map((entry) => withCall(safe.id, entry)))))
  const tokens = await command('describeTokens', {
    chainId: safe.chainId,
    tokens: unique(entries.flatMap((entry) => tokensIn(entry, safe))),
  })
  download(`history-${safe.safe}.csv`, historyCsv({ ...words, tokens }, entries, safe))
}
