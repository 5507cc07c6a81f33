import { useMemo } from 'react'
import { groupOfProposals } from '../../domain/archive'
import type { LedgerEntry } from '../../domain/books/ledger'
import { type Signings, signingsIn } from '../../domain/lastSigned'
import type { AddedSafe } from '../../domain/safes'
import { useLedger } from '../history/useLedger'
import { useStoredRows } from '../state/stored'
import type { Paged } from '../state/usePagedQuery'

const mostProposals = 100

/** Who signed what the Safe has executed, as far back as its history has been read. */
export function useSignings(safe: AddedSafe): { signings?: Signings; query: Paged<LedgerEntry> } {
  const { query, entries } = useLedger(safe, 'multisig', false)
  const group = groupOfProposals(safe.id, 'transaction')
  const { rows } = useStoredRows('proposals', { group, limit: mostProposals })
  const signings = useMemo(() => signingsIn(safe, entries, rows), [safe.id, entries, rows])
  return { signings: query.data && signings, query }
}
