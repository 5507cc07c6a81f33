import type { LedgerEntry } from '../../domain/books/ledger'
import { reviewableOf, titleOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { decodeCall, flatten, tokenOf } from '../../safe/decode'
import { useHeadline } from '../review/useHeadline'
import { useVocabulary } from '../review/useVocabulary'

/** A call is worded as its review was. Until that is there it is read here, so that a fast scroll shows no blank rows. */
export function useTitle(entry: LedgerEntry, safe: AddedSafe): string {
  const actions = entry.call ? flatten(decodeCall(entry.call, safe.safe, safe.state.libraries)) : []
  const words = useVocabulary(
    safe.chainId,
    actions.flatMap((action) => tokenOf(action) ?? []),
  )
  return useHeadline(reviewableOf(safe, entry)) ?? titleOf(words, entry, safe)
}
