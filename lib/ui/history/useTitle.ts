import type { HistoryEntry } from '../../domain/backend'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { decodeCall, flatten } from '../../safe/decode'
import { toTransaction } from '../../safe/transactions'
import { useHeadline } from '../review/useHeadline'
import { useVocabulary } from '../review/useVocabulary'
import { titleOf, tokensIn } from './entries'

/** A call is worded as its review was. Plain payments are read here, so that a fast scroll shows no blank rows. */
export function useTitle(entry: HistoryEntry, safe: AddedSafe): string {
  const { what, safeTxHash } = entry
  const words = useVocabulary(safe.chainId, tokensIn(entry, safe))
  const isPlain =
    what.kind !== 'call' ||
    flatten(decodeCall(what.call, safe.safe, safe.state.libraries)).every(({ kind }) =>
      ['coin', 'transfer', 'nft', 'batch', 'rejection'].includes(kind),
    )
  const headline = useHeadline(
    isPlain
      ? undefined
      : {
          signable: {
            ...domainOf(safe),
            payload: { kind: 'transaction', transaction: toTransaction(what.call, 0n) },
          },
          heldAs: safeTxHash,
        },
  )
  return headline ?? titleOf(words, entry, safe)
}
