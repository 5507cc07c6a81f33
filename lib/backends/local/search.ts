// The chain transactions that may concern a Safe. A search is kept in the cache, so that the next goes on where it stopped.
import type { Address } from 'viem'
import * as z from 'zod/mini'
import { largest, smallest, unique, uniqueBy } from '../../core/lists'
import { address, hash, uint } from '../../core/schemas'
import type { AddedSafe } from '../../domain/safes'
import { logsLag } from '../../node/blocks'
import { getBlock } from '../../node/chain'
import { type Finding, findActivity, needsContract } from '../../node/findActivity'
import type { Node } from '../../node/node'
import { movementsIn } from '../../safe/tokenEvents'
import type { Cache } from '../../storage/cache'

export type Reader = { node: Node; cache: Cache; tokens: Address[] }

const rangeSchema = z.object({ from: uint, to: uint })

/** Both lists are newest first. It holds only while `topHash` is still on the chain. */
const searchSchema = z.object({
  leads: z.array(z.object({ txHash: hash, block: uint })),
  /** The contracts that logged a transfer. */
  tokens: z.array(address),
  unread: z.array(rangeSchema),
  top: uint,
  topHash: hash,
  /** The node searches only the tokens that it is told of. */
  isNarrow: z.boolean(),
  hasSkipped: z.boolean(),
})

export type Search = z.infer<typeof searchSchema>
export type Range = z.infer<typeof rangeSchema>

const without = (ranges: readonly Range[], { from, to }: Range): Range[] =>
  ranges.flatMap((range) => [
    ...(range.to > to ? [{ from: largest(range.from, to + 1n), to: range.to }] : []),
    ...(range.from < from ? [{ from: range.from, to: smallest(range.to, from - 1n) }] : []),
  ])

/** The newest blocks within `wanted` that are still to be read. */
export function firstUnread({ unread }: Search, wanted: Range): Range | undefined {
  const range = unread.find(({ from, to }) => from <= wanted.to && to >= wanted.from)
  return range && { from: largest(range.from, wanted.from), to: smallest(range.to, wanted.to) }
}

/** A node's logs can be behind its state, so the last blocks are read again. */
const firstReadAgain = ({ top }: Search): bigint => largest(0n, top - logsLag + 1n)

async function extended(node: Node, { safe, state }: AddedSafe, known: Search | undefined): Promise<Search> {
  const top = state.block
  const topHash = (await getBlock(node, top)).hash
  const holds =
    known &&
    known.top <= top &&
    known.topHash === (known.top === top ? topHash : (await getBlock(node, known.top)).hash)
  if (!holds) {
    const isNarrow = await needsContract(node, safe, top)
    return {
      leads: [],
      tokens: [],
      unread: [{ from: 0n, to: top }],
      top,
      topHash,
      isNarrow,
      hasSkipped: false,
    }
  }
  const fresh = { from: firstReadAgain(known), to: top }
  return { ...known, top, topHash, unread: [fresh, ...without(known.unread, fresh)] }
}

function withFinding(search: Search, finding: Finding): Search {
  const found = finding.logs.map(({ transactionHash: txHash, blockNumber: block }) => ({ txHash, block }))
  return {
    ...search,
    leads: uniqueBy([...found, ...search.leads], ({ txHash }) => txHash).sort((a, b) =>
      Number(b.block - a.block),
    ),
    tokens: unique([
      ...search.tokens,
      ...finding.logs.flatMap((log) => movementsIn(log).map(({ token }) => token)),
    ]),
    unread: without(search.unread, finding),
    hasSkipped: search.hasSkipped || finding.isSkipped === true,
  }
}

type Wanted = Range & {
  /** Reads every block of a range of some months, where a page of history would skip. */
  isThorough?: boolean
  isEnough(search: Search): boolean | Promise<boolean>
}

export async function searchActivity(
  { node, cache, tokens }: Reader,
  safe: AddedSafe,
  wanted: Wanted,
): Promise<Search> {
  const key = ['activity', safe.id, tokens.join(), wanted.isThorough === true]
  const known = (await cache.peek(key, searchSchema))?.data
  let search = await extended(node, safe, known)
  // On a slow node the blocks that are read again could take all the time, and the search would never get further.
  const progressBelow = known ? firstReadAgain(known) : search.top + 1n
  const subject = {
    safe: safe.safe,
    tokens,
    isNarrow: search.isNarrow,
    plainUpTo: wanted.isThorough ? 250n : 8n,
  }
  try {
    for (let range = firstUnread(search, wanted); range; range = firstUnread(search, wanted))
      for await (const finding of findActivity(node, subject, range.from, range.to)) {
        search = withFinding(search, finding)
        if (finding.to < progressBelow && (await wanted.isEnough(search))) return search
      }
    return search
  } finally {
    await cache.put(key, search)
  }
}
