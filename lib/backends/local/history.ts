import type { Address } from 'viem'
import type { HistoryEntry, HistoryEvent, Page } from '../../domain/backend'
import { isOfKind } from '../../domain/books/filter'
import type { LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import type { HistoryQuery } from '../backend'
import { readLocalLedger } from './ledger'
import type { Reader } from './search'

function eventsOf(safe: Address, { cause, call, movements }: LedgerEntry): HistoryEvent[] {
  if (cause === 'others')
    return movements.toReversed().map(({ from, to, token, id: tokenId, amount, symbol, decimals }) => ({
      kind: 'transfer',
      direction: to === safe ? 'INCOMING' : 'OUTGOING',
      ...{ from, to, token, tokenId, amount, symbol, decimals },
    }))
  return [
    call ? { kind: 'call', call } : { kind: 'other', title: cause, fields: [], isOpaque: cause === 'owners' },
  ]
}

/** The node's ledger in the shape in which servers list a history. */
export async function readHistory(
  reader: Reader,
  safe: AddedSafe,
  { filter, since }: HistoryQuery,
): Promise<Page<HistoryEntry>> {
  const page = await readLocalLedger(reader, safe, { since })
  const items = page.items
    .filter((entry) => isOfKind(safe.safe, entry, filter))
    .flatMap((entry) => {
      const { id, timestamp, hasFailed, nonce, module, txHash, safeTxHash } = entry
      const common = {
        timestamp,
        status: hasFailed ? 'FAILED' : 'SUCCESS',
        nonce,
        module,
        txHash,
        safeTxHash,
      }
      return eventsOf(safe.safe, entry).map((what, index) => ({ ...common, id: `${id} ${index}`, what }))
    })
  return { ...page, items }
}
