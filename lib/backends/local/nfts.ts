import { type Address, type Hex, padHex } from 'viem'
import * as z from 'zod/mini'
import { second } from '../../core/constants'
import { isKind, messageOf } from '../../core/errors'
import { largest, uniqueBy } from '../../core/lists'
import { uint } from '../../core/schemas'
import { grouped } from '../../core/text'
import {
  type Collectible,
  type Halt,
  nftKey,
  nftSchema,
  type Page,
  toCollectible,
} from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { logsLag } from '../../node/blocks'
import { getLogs, type LogFilter, type MinedLog } from '../../node/chain'
import type { Node } from '../../node/node'
import { scanLogs } from '../../node/scanLogs'
import { pinTo } from '../../node/send'
import { safeTopics } from '../../safe/events'
import { movementsIn } from '../../safe/tokenEvents'
import { tokenTopics } from '../../safe/tokens'
import type { Cache } from '../../storage/cache'

type Reader = { node: Node; cache: Cache }

/**
 * Kept in the cache, so that the search goes on where it stopped. Both lists are newest first. An arrival is only a
 * candidate, so one that a reorganisation has undone does no harm.
 */
const searchSchema = z.object({
  arrivals: z.array(z.extend(nftSchema, { block: uint })),
  unread: z.array(z.object({ from: uint, to: uint })),
  top: uint,
})

type Search = z.infer<typeof searchSchema>

const timePerPage = 3 * second
const timePerShortLook = second
/** Some minutes even on the fastest chain, which is as far as a gateway lags. */
const recentBlocks = 1000n
/** Each is checked on the chain at every look, and anyone can log any number of them. */
const mostArrivals = 1000

function arrivalFilters(safe: Address): [LogFilter, LogFilter] {
  const word = padHex(safe.toLowerCase() as Hex)
  return [
    // The fourth topic is the id, which an ERC-20's transfer lacks.
    { topics: [tokenTopics.transfer, null, word, null] },
    { topics: [[tokenTopics.transferSingle, tokenTopics.transferBatch], null, null, word] },
  ]
}

/** Adds the blocks up to `top`, and the last `overlap` of those that were read already. */
function extended(known: Search | undefined, top: bigint, overlap: bigint): Search {
  if (!known) return { arrivals: [], unread: [{ from: 0n, to: top }], top }
  const from = largest(0n, (known.top < top ? known.top : top) + 1n - overlap)
  if (from > top) return known
  const older = known.unread.filter((range) => range.from < from)
  const [next, ...rest] = older
  const unread =
    next && next.to >= from - 1n ? [{ from: next.from, to: top }, ...rest] : [{ from, to: top }, ...older]
  return { ...known, unread, top }
}

function withStretch(search: Search, safe: Address, from: bigint, logs: MinedLog[]): Search {
  const found = logs.flatMap((log) =>
    movementsIn(log).flatMap(({ token, to, id }) =>
      id !== undefined && to === safe ? [{ token, tokenId: id, block: log.blockNumber }] : [],
    ),
  )
  const newestFirst = [...found, ...search.arrivals].sort((a, b) => Number(b.block - a.block))
  const isAtCreation = logs.some(({ address, topics }) => address === safe && topics[0] === safeTopics.setup)
  return {
    ...search,
    arrivals: uniqueBy(newestFirst, nftKey).slice(0, mostArrivals),
    unread: search.unread
      .filter((range) => !isAtCreation && range.from < from)
      .map((range) => (range.to < from ? range : { ...range, to: from - 1n })),
  }
}

/** One block is no range, so a refusal is of the filter itself. The scan would take it for a limit, and narrow every later one. */
async function refusalOfFilter(node: Node, { safe, state: { block } }: AddedSafe): Promise<Halt | undefined> {
  try {
    await getLogs(pinTo(node, block), arrivalFilters(safe)[0], block, block)
    return undefined
  } catch (error) {
    if (!isKind(error, 'node-refused')) throw error
    return { reason: 'This node does not allow a search across all collections.', isFinal: true }
  }
}

/** Reads unread blocks, newest first, down to `floor` or until `time` is up. What was read is kept, also when the node fails. */
async function advance(
  { node, cache }: Reader,
  safe: AddedSafe,
  { floor, time, overlap }: { floor: bigint; time: number; overlap: bigint },
): Promise<Search & { halt?: Halt }> {
  const key = ['nft search', safe.id]
  let search = extended((await cache.peek(key, searchSchema))?.data, safe.state.block, overlap)
  let halt = await refusalOfFilter(node, safe)
  if (halt) return { ...search, halt }

  const filters = [...arrivalFilters(safe.safe), { address: safe.safe, topics: [safeTopics.setup] }]
  const deadline = Date.now() + time
  const isEnough = (): boolean => search.unread.length === 0 || Date.now() > deadline
  try {
    for (const range of search.unread) {
      for await (const { from, logs } of scanLogs(node, filters, largest(floor, range.from), range.to)) {
        search = withStretch(search, safe.safe, from, logs)
        if (isEnough() || search.arrivals.length === mostArrivals) break
      }
      if (isEnough() || search.arrivals.length === mostArrivals) break
    }
  } catch (error) {
    if (!isKind(error, 'node-refused', 'not-possible', 'node-unreachable', 'rate-limited')) throw error
    halt = isKind(error, 'node-refused', 'not-possible')
      ? { reason: 'This node does not give the transfers of older blocks.', isFinal: true }
      : { reason: messageOf(error), isFinal: false }
  }
  await cache.put(key, search)
  if (search.arrivals.length === mostArrivals)
    halt = {
      reason: `Only the last ${grouped(String(mostArrivals))} NFTs to arrive are checked.`,
      isFinal: true,
    }
  return { ...search, halt }
}

/** Every NFT that a log says was sent to the Safe, held or not. Each call reads a few seconds further back. */
export async function searchNfts(
  reader: Reader,
  safe: AddedSafe,
  { cursor }: { cursor?: string },
): Promise<Page<Collectible>> {
  // A node's logs can be behind its state, so each new look reads the last blocks again.
  const overlap = cursor ? 0n : logsLag
  const { arrivals, unread, top, halt } = await advance(reader, safe, {
    floor: 0n,
    time: timePerPage,
    overlap,
  })
  const left = unread.reduce((sum, { from, to }) => sum + to - from + 1n, 0n)
  return {
    items: arrivals.map(toCollectible),
    isWhole: true,
    cursor: halt ? undefined : unread[0]?.to.toString(),
    progress: 1 - Number(left) / Number(top + 1n),
    halt,
  }
}

/** The NFTs that logs say were sent to the Safe too lately for a gateway to be sure to know. */
export async function recentNfts(reader: Reader, safe: AddedSafe): Promise<Collectible[]> {
  const floor = largest(0n, safe.state.block - recentBlocks)
  const { arrivals } = await advance(reader, safe, { floor, time: timePerShortLook, overlap: logsLag })
  return arrivals.filter(({ block }) => block >= floor).map(toCollectible)
}
