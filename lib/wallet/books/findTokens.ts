import type { Address } from 'viem'
import { firstUnread, searchActivity } from '../../backends/local/search'
import { second } from '../../core/constants'
import { unique } from '../../core/lists'
import type { AddedSafe } from '../../domain/safes'
import { readerOf } from '../backends/backendsOf'
import { readBalances } from '../backends/readBalances'
import { carryOn } from '../diagnostics/log'
import { type Engine, settingsOf } from '../engine'

const timeToSearch = 10 * second

/** `listed` are known to be real. `isAll` says that the Safe held no other that counts. */
export type HeldTokens = { tokens: Address[]; listed: Address[]; isAll: boolean }

/**
 * The tokens that the Safe may have held at `block`, so that one which then lay still has its line. The gateway lists today's,
 * and the ledger adds those that have moved since. Without it, they are all that arrived before.
 */
export async function findTokens(
  engine: Engine,
  safe: AddedSafe,
  block: bigint | undefined,
): Promise<HeldTokens> {
  const reader = readerOf(engine, safe.chainId)
  const input = { safe: safe.id, currency: settingsOf(engine).currency, showSpam: false }
  const told = await readBalances(engine, input).catch(carryOn(engine, 'Listing tokens for the books'))
  const listed = unique([
    ...reader.tokens,
    ...(told?.data.holdings ?? []).flatMap(({ token }) => token ?? []),
  ])
  if (block === undefined || (told?.source === 'gateway' && !told.problem))
    return { tokens: listed, listed, isAll: true }
  const deadline = Date.now() + timeToSearch
  const wanted = { from: 0n, to: block, isThorough: true, isEnough: () => Date.now() > deadline }
  const search = await searchActivity(reader, safe, wanted).catch(carryOn(engine, 'Searching for tokens'))
  return {
    tokens: unique([...listed, ...(search?.tokens ?? [])]),
    listed,
    isAll: search !== undefined && !search.isNarrow && !search.hasSkipped && !firstUnread(search, wanted),
  }
}
