// All of a Safe's entries in a range of blocks: the server's list and the node's own search each fill the other's gaps.
import type { Address } from 'viem'
import { type Readings, readEntries } from '../../backends/local/readEntries'
import { firstUnread, type Range, type Reader, searchActivity } from '../../backends/local/search'
import { usesServer } from '../../core/chains'
import { minute, second } from '../../core/constants'
import { failure, isKind, messageOf } from '../../core/errors'
import { unique } from '../../core/lists'
import { count } from '../../core/text'
import type { BackendKind, HistoryEntry } from '../../domain/backend'
import { toHearsay } from '../../domain/books/hearsay'
import { type Asset, changeOf, type LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { findUnloggedCoin } from '../../node/findUnloggedCoin'
import { askServers, readerOf } from '../backends/backendsOf'
import { chainOf, type Engine } from '../engine'
import { annotate } from './annotate'
import { confirmEntries, leadsIn } from './confirmEntries'

/** The times are those of the blocks' edges, for what only a server knows. `tokens` are those that the Safe may hold, and `listed` the real ones among them. */
export type Extent = Range & { since: number; until: number; tokens: Address[]; listed: Address[] }

const timeToSearch = { besideServer: 20 * second, alone: 3 * minute }

/** Asked afresh and with spam, since the gateway takes any unlisted token for that. It fills `listed` as far as it gets. */
async function listSince(
  engine: Engine,
  safe: AddedSafe,
  since: number,
  listed: HistoryEntry[],
): Promise<void> {
  const cursors = new Set<string>()
  async function listFrom(cursor?: string, kind?: BackendKind): Promise<void> {
    const { data, source } = await askServers(engine, safe.chainId, (backend) =>
      (kind ?? backend.kind) === backend.kind
        ? backend.history(safe, { filter: 'all', showSpam: true, cursor })
        : undefined,
    )
    listed.push(...data.items)
    if (!data.cursor || (listed.at(-1)?.timestamp ?? since) < since) return
    if (cursors.has(data.cursor)) throw failure('bad-reply', "The server's pages run in a circle.")
    cursors.add(data.cursor)
    return listFrom(data.cursor, source)
  }
  await listFrom()
}

const coinUpTo =
  (safe: Address, entries: readonly LedgerEntry[]) =>
  (block: bigint): bigint =>
    entries
      .flatMap(({ place, movements }) => (place && place.block <= block ? movements : []))
      .reduce((sum, movement) => sum + (movement.token ? 0n : changeOf(safe, movement)), 0n)

const tokensIn = (entries: readonly LedgerEntry[]): Address[] =>
  unique(entries.flatMap(({ movements }) => movements.flatMap(({ token }) => token ?? [])))

/** Adds what the node's own search finds to `readings`, and says what it has left out. */
async function searchNode(
  reader: Reader,
  safe: AddedSafe,
  { from, to, isListed }: Range & { isListed: boolean },
  readings: Readings,
  deadline = Date.now() + (isListed ? timeToSearch.besideServer : timeToSearch.alone),
): Promise<(string | false | undefined)[]> {
  const wanted = { from, to, isThorough: true, isEnough: () => Date.now() > deadline }
  const search = await searchActivity(reader, safe, wanted)
  const leads = search.leads.filter(({ block }) => block >= from && block <= to)
  await readEntries(reader, safe, leads, readings)
  const unread = firstUnread(search, wanted)
  const isBlind = search.isNarrow || search.hasSkipped
  // A search that goes by known tokens is made again with those that it has come across.
  const tokens = unique([...reader.tokens, ...tokensIn([...readings.values()].flat())]).sort()
  if (isBlind && !unread && tokens.length > reader.tokens.length && Date.now() < deadline)
    return searchNode({ ...reader, tokens }, safe, { from, to, isListed }, readings, deadline)
  const lost = leads.filter(({ txHash }) => !readings.has(txHash))
  return [
    unread &&
      `The node's search has not reached block ${unread.to} and those before it${isListed ? ', so there the books have only what the server lists' : ', so their movements are missing'}. Check again to go on.`,
    !isListed &&
      isBlind &&
      'This node is searched by known tokens, so one that Shards does not know of may be missing. Watch it under Assets.',
    lost.length > 0 && `The node no longer has the receipts of ${count(lost.length, 'transaction')}.`,
  ]
}

/** `moved` is all that was seen to move since the range began, after its end too. */
export async function gatherEntries(
  engine: Engine,
  safe: AddedSafe,
  extent: Extent,
): Promise<{ entries: LedgerEntry[]; moved: Asset[]; gaps: string[] }> {
  const { from, to, since, until } = extent
  const hasServer = usesServer(chainOf(engine, safe.chainId))
  const listed: HistoryEntry[] = []
  const serverProblem = hasServer ? await listSince(engine, safe, since, listed).catch(messageOf) : undefined
  const isListed = hasServer && !serverProblem
  const told = toHearsay(listed).filter(({ timestamp = since }) => timestamp >= since)

  const known = readerOf(engine, safe.chainId)
  const reader = { ...known, tokens: unique([...known.tokens, ...extent.tokens]).sort() }
  const readings = await readEntries(reader, safe, leadsIn(told))
  const searchGaps = await searchNode(reader, safe, { from, to, isListed }, readings).catch(
    (error: unknown) => {
      if (!isListed || !isKind(error, 'node-refused')) throw error
      return [
        `The node refuses to search its logs, so the books have only what the server lists. ${messageOf(error)}`,
      ]
    },
  )

  const isWithin = ({ place, timestamp = since }: LedgerEntry): boolean =>
    place ? place.block >= from && place.block <= to : timestamp < until
  const explained = coinUpTo(safe.safe, confirmEntries(safe, told, readings).filter(isWithin))
  const unlogged = await findUnloggedCoin(reader.node, { holder: safe.safe, from, to, explained })
  await readEntries(
    reader,
    safe,
    unlogged.map((txHash) => ({ txHash })),
    readings,
  )

  const all = await annotate(engine, safe, confirmEntries(safe, told, readings).toReversed(), extent.listed)
  const entries = all.filter(isWithin)
  const hearsay = entries.filter(({ place }) => !place)
  const gaps = [
    serverProblem && `${serverProblem} The books rest on the node's own search.`,
    ...searchGaps,
    hearsay.length > 0 &&
      `The node does not confirm ${count(hearsay.length, 'entry', 'entries')} of the server's.`,
  ]
  return { entries, moved: all.flatMap(({ movements }) => movements), gaps: gaps.flatMap((gap) => gap || []) }
}
