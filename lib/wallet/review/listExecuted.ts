import { usesServer } from '../../core/chains'
import { largest } from '../../core/lists'
import type { HistoryEntry } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { localOf } from '../backends/backendsOf'
import { peekQuery, type Query, runQuery } from '../backends/queries'
import { chainOf, type Engine } from '../engine'
import type { AskInTime } from './askInTime'

type Wanted = { safe: AddedSafe; since: number; own: readonly HistoryEntry[] }

const mostPages = 10

/** The highest nonce that `entries` lack, among those that may have been used after `since`. */
export function firstMissing(
  entries: readonly HistoryEntry[],
  { safe, since }: Omit<Wanted, 'own'>,
): bigint | undefined {
  const byNonce = new Map(entries.map((entry) => [entry.nonce, entry]))
  // The backend may be ahead of the Safe's stored state.
  const top = largest(safe.state.nonce - 1n, ...entries.flatMap(({ nonce }) => nonce ?? []))
  for (let nonce = top; nonce >= 0n; nonce--) {
    const entry = byNonce.get(nonce)
    if (!entry) return nonce
    if ((entry.timestamp ?? since) < since) break
  }
  return undefined
}

async function fromNode(
  engine: Engine,
  wanted: Wanted,
  inTime: AskInTime,
): Promise<HistoryEntry[] | undefined> {
  const { safe, since, own } = wanted
  if (firstMissing(own, wanted) === undefined) return []
  const scan = (): Promise<{ items: HistoryEntry[] }> =>
    localOf(engine, safe.chainId).history(safe, { filter: 'multisig', since })
  return (await inTime(() => engine.locks.historyScan(safe.id, scan)))?.items
}

async function fromServer(
  engine: Engine,
  { safe, since }: Wanted,
  inTime: AskInTime,
): Promise<HistoryEntry[] | undefined> {
  const newest = { name: 'history', input: { safe: safe.id, filter: 'multisig' } } as const
  let page = (await inTime(() => runQuery(engine, newest))) ?? (await peekQuery(engine, newest))
  if (!page) return undefined
  const { source } = page
  const entries = [...page.data.items]
  for (let pages = 1; page?.data.cursor && source !== 'local' && pages < mostPages; pages++) {
    const { nonce = 0n, timestamp = since } = entries.at(-1) ?? {}
    if (timestamp < since) break
    const older: Query<'history'> = {
      ...newest,
      input: { ...newest.input, cursor: page.data.cursor, source },
    }
    page = await peekQuery(engine, older)
    // Pages shift with each execution, so a cached one serves only if it still joins the last.
    if (!page?.data.items.some((entry) => entry.nonce === nonce - 1n))
      page = (await inTime(() => runQuery(engine, older))) ?? page
    entries.push(...(page?.data.items ?? []))
  }
  return entries
}

/** What the owners executed, newest first: the newest page, and further ones back to `since` while time lasts. */
export function listExecuted(
  engine: Engine,
  wanted: Wanted,
  inTime: AskInTime,
): Promise<HistoryEntry[] | undefined> {
  const from = usesServer(chainOf(engine, wanted.safe.chainId)) ? fromServer : fromNode
  return from(engine, wanted, inTime)
}
