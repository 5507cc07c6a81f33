import type { Hex } from 'viem'
import type { Lead, Readings } from '../../backends/local/readEntries'
import { uniqueBy } from '../../core/lists'
import { withServerWord } from '../../domain/books/hearsay'
import { type LedgerEntry, newestFirst } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'

export const leadsIn = (told: readonly LedgerEntry[]): Lead[] =>
  uniqueBy(
    told.flatMap(({ txHash, nonce }) => (txHash ? [{ txHash, nonce }] : [])),
    ({ txHash }) => txHash,
  )

/** The node's entries, newest first. A server's stand in only for a chain transaction in which the node shows nothing. */
export function confirmEntries(
  safe: AddedSafe,
  told: readonly LedgerEntry[],
  readings: Readings,
): LedgerEntry[] {
  const byHash = new Map<Hex | undefined, LedgerEntry[]>()
  for (const entry of told) byHash.set(entry.txHash, [...(byHash.get(entry.txHash) ?? []), entry])
  const read = [...readings].flatMap(([txHash, entries]) =>
    withServerWord(safe.safe, entries, byHash.get(txHash) ?? []),
  )
  return [...read, ...told.filter(({ txHash }) => !txHash || !readings.get(txHash)?.length)].sort(newestFirst)
}
