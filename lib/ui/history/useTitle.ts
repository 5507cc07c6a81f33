import type { LedgerEntry } from '../../domain/books/ledger'
import { reviewableOf, titleOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { callsContracts, decodeCall, flatten, tokenOf } from '../../safe/decode'
import type { Tokens } from '../../safe/tokens'
import { useSummary } from '../review/useHeadline'
import { useVocabulary } from '../review/useVocabulary'

const tokensIn = ({ movements }: LedgerEntry): Tokens =>
  Object.fromEntries(
    movements.flatMap(({ token, symbol = '', decimals }) =>
      token && decimals !== undefined ? [[token, { standard: 'erc20', symbol, decimals }]] : [],
    ),
  )

/** A call is worded as its review was. Until that is there in full it is read here, so that a fast scroll shows no blank rows. */
export function useTitle(entry: LedgerEntry, safe: AddedSafe): string {
  const actions = entry.call ? flatten(decodeCall(entry.call, safe.safe, safe.state.libraries)) : []
  const words = useVocabulary(
    safe.chainId,
    actions.flatMap((action) => tokenOf(action) ?? []),
  )
  const summary = useSummary(reviewableOf(safe, entry))
  return summary && (!summary.lacksWords || callsContracts(actions))
    ? summary.headline
    : titleOf({ ...words, tokens: { ...tokensIn(entry), ...words.tokens } }, entry, safe)
}
