import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { chunks, unique } from '../../core/lists'
import { entriesOf } from '../../domain/books/entriesOf'
import { withUnloggedCoin } from '../../domain/books/hearsay'
import { type LedgerEntry, ledgerEntrySchema, type Movement } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { reorganisationDepth } from '../../node/blocks'
import { readMinedTransaction, traceCoin } from '../../node/minedTransaction'
import type { Node } from '../../node/node'
import { inBulk } from '../../node/send'
import { readTokens } from '../../node/tokens'
import type { TokenFacts } from '../../safe/tokens'
import type { Reader } from './search'

/** A chain transaction to read. `nonce` is a guess at the one that it used. */
export type Lead = { txHash: Hex; nonce?: bigint }

/** For each chain transaction, its entries, oldest first. One that the node does not have is absent. */
export type Readings = Map<Hex, LedgerEntry[]>

const transactionsAtOnce = 16
const entriesSchema = z.array(ledgerEntrySchema)

async function readOne(
  node: Node,
  safe: AddedSafe,
  txHash: Hex,
  near: bigint,
): Promise<LedgerEntry[] | undefined> {
  const mined = await readMinedTransaction(node, txHash)
  const entries = mined && (await entriesOf(safe, mined, near))
  const traced = entries?.some(({ mayHideCoin }) => mayHideCoin) && (await traceCoin(node, txHash, safe.safe))
  return entries && traced
    ? withUnloggedCoin(safe.safe, entries, traced).map((entry) => ({ ...entry, mayHideCoin: false }))
    : entries
}

/** An NFT from before the final standard logs its id where a token logs its amount. */
function described(movement: Movement, facts: TokenFacts | undefined): Movement {
  const isDraftNft = facts?.standard === 'erc721' && movement.id === undefined
  return {
    ...movement,
    ...(isDraftNft && { id: movement.amount, amount: 1n }),
    symbol: facts?.symbol || undefined,
    decimals: facts?.standard === 'erc20' && movement.id === undefined ? facts.decimals : undefined,
  }
}

const tokensIn = (entries: readonly LedgerEntry[]): Address[] =>
  unique(entries.flatMap(({ movements }) => movements.flatMap(({ token }) => token ?? [])))

/** Reads into `readings`, so that a failure keeps what came before it. Only what no reorganisation can change is cached. */
export async function readEntries(
  { node, cache }: Reader,
  safe: AddedSafe,
  leads: readonly Lead[],
  readings: Readings = new Map(),
): Promise<Readings> {
  const keyOf = (txHash: Hex): unknown[] => ['entries', safe.id, txHash]
  const unread = leads.filter(({ txHash }) => !readings.has(txHash))
  const held = await Promise.all(unread.map(({ txHash }) => cache.peek(keyOf(txHash), entriesSchema)))
  for (const [index, { txHash }] of unread.entries()) if (held[index]) readings.set(txHash, held[index].data)

  const facts: Awaited<ReturnType<typeof readTokens>> = {}
  let near = safe.state.nonce
  for (const some of chunks(
    unread.filter((_, index) => !held[index]),
    transactionsAtOnce,
  )) {
    const found = await Promise.all(
      some.map(({ txHash, nonce }) => readOne(inBulk(node), safe, txHash, nonce ?? near)),
    )
    const all = found.flatMap((entries) => entries ?? [])
    near = all.findLast(({ nonce }) => nonce !== undefined)?.nonce ?? near
    Object.assign(
      facts,
      await readTokens(
        node,
        tokensIn(all).filter((token) => !(token in facts)),
      ),
    )
    for (const [index, { txHash }] of some.entries()) {
      const entries = found[index]?.map((entry) => ({
        ...entry,
        movements: entry.movements.map((each) => (each.token ? described(each, facts[each.token]) : each)),
      }))
      if (!entries) continue
      readings.set(txHash, entries)
      const block = entries[0]?.place?.block
      if (block !== undefined && block + reorganisationDepth <= safe.state.block)
        void cache.put(keyOf(txHash), entries)
    }
  }
  return readings
}
