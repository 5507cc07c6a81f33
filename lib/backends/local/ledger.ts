import { second } from '../../core/constants'
import type { Page } from '../../domain/backend'
import { type LedgerEntry, newestFirst } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { type Readings, readEntries } from './readEntries'
import { type Reader, type Search, searchActivity } from './search'

const timePerPage = 3 * second
const timePerShortLook = second

/** `since` ends the search at the first execution before that time, and `floor` at that block. Each makes it a short look. */
type Extent = { since?: number; floor?: bigint }

/** The ledger from the node alone, newest first and with no hole in it. Each call reads a few seconds further back. */
export async function readLocalLedger(
  reader: Reader,
  safe: AddedSafe,
  { since, floor }: Extent,
): Promise<Page<LedgerEntry>> {
  const deadline = Date.now() + (since === undefined && floor === undefined ? timePerPage : timePerShortLook)
  const readings: Readings = new Map()

  async function entriesOf({ leads, unread }: Search): Promise<LedgerEntry[]> {
    const shown = leads.filter(({ block }) => block > (unread[0]?.to ?? -1n) && block >= (floor ?? 0n))
    await readEntries(reader, safe, shown, readings)
    return shown.flatMap(({ txHash }) => readings.get(txHash) ?? []).sort(newestFirst)
  }

  const reaches = (entries: LedgerEntry[], time: number): boolean =>
    safe.state.nonce === 0n ||
    entries.some(({ nonce, timestamp = time }) => nonce === 0n || (nonce !== undefined && timestamp < time))

  const search = await searchActivity(reader, safe, {
    from: floor ?? 0n,
    to: safe.state.block,
    isEnough: async (known) =>
      (since !== undefined && reaches(await entriesOf(known), since)) || Date.now() > deadline,
  })
  const next = search.unread[0]?.to
  return {
    items: await entriesOf(search),
    isWhole: true,
    cursor: next?.toString(),
    progress: Number(search.top - (next ?? -1n)) / Number(search.top + 1n),
  }
}
