import { chunks } from '../../core/lists'
import type { HistoryEntry } from '../../domain/backend'
import { lacksCall } from '../../domain/history'
import type { Call } from '../../safe/transactions'
import { peekQuery, type Query, runQuery } from '../backends/queries'
import type { Engine } from '../engine'
import type { AskInTime } from './askInTime'

const mostFetched = 40
const callsAtOnce = 4

const isBatch = ({ what }: HistoryEntry): boolean => what.kind === 'other' && what.isBatch === true

/** The gateway lists a batch with no recipients. An executed call never changes, so a cached one serves at any age. */
export async function fillInCalls(
  engine: Engine,
  { safe, entries }: { safe: string; entries: readonly HistoryEntry[] },
  inTime: AskInTime,
): Promise<HistoryEntry[]> {
  const queryFor = ({ id }: HistoryEntry): Query<'call'> => ({ name: 'call', input: { safe, id } })
  const lacking = entries.filter(lacksCall).sort((a, b) => Number(isBatch(b)) - Number(isBatch(a)))
  const calls = new Map<HistoryEntry, Call | undefined>()
  await Promise.all(
    lacking.map(async (entry) => calls.set(entry, (await peekQuery(engine, queryFor(entry)))?.data)),
  )
  const wanted = lacking.filter((entry) => !calls.get(entry)).slice(0, mostFetched)
  for (const some of chunks(wanted, callsAtOnce))
    await Promise.all(
      some.map(async (entry) =>
        calls.set(entry, (await inTime(() => runQuery(engine, queryFor(entry))))?.data),
      ),
    )
  return entries.map((entry) => {
    const call = calls.get(entry)
    return call ? { ...entry, what: { kind: 'call', call } } : entry
  })
}
