// A backend lists every log that names the Safe, and any contract can log anything.
import type { Address } from 'viem'
import type { HistoryEntry } from './backend'

/**
 * `taken`: a listed token left the Safe, though the Safe executed nothing. `claimed`: an unlisted one says so, or
 * nothing moved. `plain` is all else.
 */
export type Standing = 'plain' | 'taken' | 'claimed'

const isExecuted = ({ nonce, module }: HistoryEntry): boolean => nonce !== undefined || module !== undefined

const isEmpty = (entry: HistoryEntry): boolean =>
  entry.what.kind === 'transfer' && entry.what.amount === 0n && !isExecuted(entry)

export function standingOf(entry: HistoryEntry): Standing {
  const { what } = entry
  if (isEmpty(entry)) return 'claimed'
  if (what.kind !== 'transfer' || what.direction !== 'OUTGOING' || !what.token || isExecuted(entry))
    return 'plain'
  return what.isListed && !what.isImitation ? 'taken' : 'claimed'
}

/** Marks what is forged, and leaves out empty transfers unless spam is wanted. `tokens` count as listed. */
export function screenTransfers(
  entries: readonly HistoryEntry[],
  { tokens, showSpam }: { tokens: readonly Address[]; showSpam?: boolean },
): HistoryEntry[] {
  return entries
    .filter((entry) => showSpam || !isEmpty(entry))
    .map((entry) => {
      if (entry.what.kind !== 'transfer') return entry
      const { token, tokenId, from, to } = entry.what
      const what = token && tokens.includes(token) ? { ...entry.what, isListed: true } : entry.what
      // Hardly any real collection is listed. A rejection pays the Safe itself nothing.
      const isForged = standingOf({ ...entry, what }) === 'claimed' && tokenId === undefined && from !== to
      return { ...entry, what: isForged ? { ...what, isImitation: true } : what }
    })
}
