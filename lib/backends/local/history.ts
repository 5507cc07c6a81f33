import { type Address, type Hex, padHex } from 'viem'
import * as z from 'zod/mini'
import { second } from '../../core/constants'
import { chunks, isDefined, largest, uniqueBy } from '../../core/lists'
import { hash, uint } from '../../core/schemas'
import type { HistoryEntry, HistoryFilter, Page } from '../../domain/backend'
import { historyEntrySchema } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { logsLag } from '../../node/blocks'
import { getBlock, type LogFilter } from '../../node/chain'
import type { Node } from '../../node/node'
import { scanLogs } from '../../node/scanLogs'
import { executionTopics, readExecution } from '../../safe/events'
import { tokenTopics } from '../../safe/tokens'
import type { Cache } from '../../storage/cache'
import type { HistoryQuery } from '../backend'
import { entryOf, safeTopics, withoutOwnPayments } from './entries'

type Reader = { node: Node; cache: Cache; tokens: Address[] }

/** Blocks above `next` have been read. `nonce` is the Safe's as of `next`. */
type Progress = { entries: HistoryEntry[]; next: bigint; nonce: bigint }

/** Kept in the cache, so that reading goes on where it stopped. It holds only while `topHash` is still on the chain. */
const scanSchema = z.object({
  entries: z.array(historyEntrySchema),
  next: z.bigint(),
  nonce: z.bigint(),
  top: uint,
  topHash: hash,
})

type Scan = z.infer<typeof scanSchema>

const timePerPage = 3 * second
const timePerShortLook = second
const logsAtOnce = 8

const matches: Record<HistoryFilter, (entry: HistoryEntry) => boolean> = {
  all: () => true,
  incoming: ({ what }) => what.kind === 'transfer' && what.direction === 'INCOMING',
  multisig: ({ nonce }) => nonce !== undefined,
  module: ({ module }) => module !== undefined,
}

const reaches = ({ entries, nonce }: Progress, since: number | undefined): boolean =>
  since !== undefined &&
  (nonce === 0n || entries.some((entry) => entry.nonce !== undefined && (entry.timestamp ?? since) < since))

async function readDown(
  { node, tokens }: Reader,
  safe: AddedSafe,
  start: Progress,
  floor: bigint,
  isEnough: (progress: Progress) => boolean,
): Promise<Progress> {
  // Public nodes refuse a filter that names no contract, so only known tokens are asked about.
  const filters: LogFilter[] = [
    { address: safe.safe, topics: [[...Object.values(executionTopics), ...Object.values(safeTopics)]] },
  ]
  const word = padHex(safe.safe.toLowerCase() as Hex)
  if (tokens.length > 0)
    filters.push(
      { address: tokens, topics: [tokenTopics.transfer, null, word] },
      { address: tokens, topics: [tokenTopics.transfer, word] },
    )
  const entries = [...start.entries]
  let { next, nonce } = start
  for await (const { from, logs } of scanLogs(node, filters, floor, start.next)) {
    for (const some of chunks(withoutOwnPayments(safe.safe, logs), logsAtOnce))
      entries.push(
        ...(
          await Promise.all(
            some.map((log) => entryOf(node, safe, log, readExecution(safe.safe, log) ? --nonce : nonce)),
          )
        ).filter(isDefined),
      )
    next = logs.some(({ topics }) => topics[0] === safeTopics.setup) ? -1n : from - 1n
    if (next < 0n || isEnough({ entries, next, nonce })) break
  }
  return { entries, next, nonce }
}

async function catchUp(reader: Reader, safe: AddedSafe, known: Scan | undefined): Promise<Scan> {
  const { block: top, nonce } = safe.state
  const fresh = { entries: [], next: top, nonce, top, topHash: (await getBlock(reader.node, top)).hash }
  if (!known || known.top > top || (await getBlock(reader.node, known.top)).hash !== known.topHash)
    return fresh
  // A node's logs can be behind its state, so the last blocks are read again, and the nonces counted anew.
  const floor = largest(known.top - logsLag, known.next) + 1n
  const newer = await readDown(reader, safe, fresh, floor, () => false)
  let below = nonce
  const entries = uniqueBy([...newer.entries, ...known.entries], ({ id }) => id).map((entry) =>
    entry.nonce === undefined ? entry : { ...entry, nonce: --below },
  )
  return { ...known, entries, nonce: below, top, topHash: fresh.topHash }
}

/** History from the Safe's own events, newest first. Each call reads a few seconds further back. */
export async function readHistory(
  reader: Reader,
  safe: AddedSafe,
  { filter, since }: HistoryQuery,
): Promise<Page<HistoryEntry>> {
  const key = ['history scan', safe.id, reader.tokens.join()]
  const known = await catchUp(reader, safe, (await reader.cache.peek(key, scanSchema))?.data)
  const deadline = Date.now() + (since === undefined ? timePerPage : timePerShortLook)
  const isEnough = (progress: Progress): boolean => reaches(progress, since) || Date.now() > deadline
  const scan = reaches(known, since)
    ? known
    : { ...known, ...(await readDown(reader, safe, known, 0n, isEnough)) }
  await reader.cache.put(key, scan)
  return {
    items: scan.entries.filter(matches[filter]),
    isWhole: true,
    cursor: scan.next < 0n ? undefined : String(scan.next),
    progress: Number(scan.top - scan.next) / Number(scan.top + 1n),
  }
}
