import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { type LedgerEntry, partyOf } from '../../domain/books/ledger'
import type { Statement } from '../../domain/books/statement'
import { reviewableOf, titleOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import type { Tokens } from '../../safe/tokens'
import { namesOn, safeNamesOn } from '../contacts'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine } from '../engine'
import { readHeadline } from '../review/reviewSignable'

/** Gives each entry the words that its review had, and each address the user's name for it. */
export async function wordEntries(
  engine: Engine,
  safe: AddedSafe,
  entries: readonly LedgerEntry[],
  tokens: Tokens,
): Promise<Pick<Statement, 'entries' | 'names' | 'ownSafes'>> {
  const { chainId } = safe
  const own = safeNamesOn(engine, chainId)
  const book: Statement['names'] = { ...(await namesOn(engine, chainId)), ...own }
  const words = {
    currency: chainOf(engine, chainId).currency,
    tokens,
    nameOf: (address: Address) => book[address],
  }
  const worded: Statement['entries'] = []
  for (const entry of entries) {
    const about = reviewableOf(safe, entry)
    const summary =
      about &&
      (await readHeadline(engine, { about, depth: 'words' }).catch(carryOn(engine, 'Wording the books')))
    // The call is not needed any more, and can be large.
    worded.push({ ...entry, call: undefined, title: summary?.headline ?? titleOf(words, entry, safe) })
  }
  const addresses = entries.flatMap(({ movements, signers = [], fee, module, beneficiary }) => [
    ...movements.map((movement) => partyOf(safe.safe, movement)),
    ...signers,
    ...[fee?.payer, module, beneficiary].flatMap((address) => address ?? []),
  ])
  return {
    entries: worded,
    names: Object.fromEntries(unique(addresses).map((address) => [address, book[address]])),
    ownSafes: Object.keys(own) as Address[],
  }
}
