import { useMemo } from 'react'
import type { HistoryEntry } from '../../domain/backend'
import { proposalIdOf } from '../../domain/proposals'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { call, toTransaction } from '../../safe/transactions'
import { useHeadline } from '../review/useHeadline'
import { useVocabulary } from '../review/useVocabulary'
import { useStoredRow } from '../state/stored'
import { titleOf } from './entries'

/** A call of the Safe's is worded as its review was, with the proposer's names if Shards held it. */
export function useTitle(entry: HistoryEntry, safe: AddedSafe): string {
  const { what, safeTxHash } = entry
  const made = what.kind === 'call' ? what.call : undefined
  const payload = useMemo(
    () => ({ kind: 'transaction', transaction: toTransaction(made ?? call(safe.safe), 0n) }) as const,
    [made, safe.safe],
  )
  const held = useStoredRow(
    'proposals',
    made && safeTxHash && made.data !== '0x' ? proposalIdOf(safe.chainId, safeTxHash) : undefined,
  ).row
  const headline = useHeadline({ ...domainOf(safe), payload }, held?.context.methods)
  const words = useVocabulary(safe.chainId, [])
  return made ? headline : titleOf(words, entry, safe)
}
