// A server's history says where to look. Its own figures stand only where the node shows nothing.
import type { Address, Hex } from 'viem'
import { uniqueBy } from '../../core/lists'
import type { HistoryEntry } from '../backend'
import { beyond, isSameMovement, type LedgerEntry, type Movement } from './ledger'

function movementsOf({ what, status }: HistoryEntry): Movement[] {
  if (what.kind !== 'transfer' || status !== 'SUCCESS') return []
  const { from, to, token, tokenId: id, amount = 1n, symbol, decimals, isListed, isImitation } = what
  return [{ from, to, token, id, amount, symbol, decimals, isListed, isImitation }]
}

function toEntry(listed: HistoryEntry): LedgerEntry {
  const { id, what, status, txHash, timestamp, nonce, safeTxHash, module, app, note } = listed
  const { title, fields } = what.kind === 'other' ? what : {}
  return {
    id,
    cause: module ? 'module' : nonce === undefined ? 'others' : 'owners',
    hasFailed: status === 'FAILED',
    movements: movementsOf(listed),
    call: what.kind === 'call' ? what.call : undefined,
    note: note ? { text: note, source: 'backend' } : undefined,
    listing: { id, title, fields, app },
    ...{ txHash, timestamp, nonce, safeTxHash, module },
  }
}

/** The service lists what moved in a chain transaction beside each call in it, and does not say which of them moved it. */
export function toHearsay(listed: readonly HistoryEntry[]): LedgerEntry[] {
  const entries = uniqueBy(listed, ({ id }) => id).map(toEntry)
  const calls = new Map<Hex | undefined, LedgerEntry[]>()
  for (const entry of entries)
    if (entry.call && entry.txHash) calls.set(entry.txHash, [...(calls.get(entry.txHash) ?? []), entry])
  return entries.flatMap((entry) => {
    const [call, second] = (entry.cause === 'others' && calls.get(entry.txHash)) || []
    if (!call || second) return { ...entry, cause: call?.cause ?? entry.cause }
    call.movements.push(...entry.movements)
    return []
  })
}

/**
 * Adds what a server or a trace knows of the network's own token and `entries` lack. What leaves is taken only for an entry that
 * could hide it.
 */
export function withUnloggedCoin(
  safe: Address,
  entries: readonly LedgerEntry[],
  told: readonly Movement[],
): LedgerEntry[] {
  const coin = told.filter(({ token, from, to, amount }) => !token && amount > 0n && from !== to)
  const missing = beyond(
    coin,
    entries.flatMap(({ movements }) => movements),
  )
  const hiding = entries.find(({ mayHideCoin }) => mayHideCoin)
  return entries.map((entry) => ({
    ...entry,
    movements: [
      ...entry.movements,
      ...missing.filter(({ from, to }) =>
        from === safe ? entry === hiding : to === safe && entry === entries.at(-1),
      ),
    ],
  }))
}

/** One chain transaction's entries as the node has them, with what only the server can add. */
export function withServerWord(
  safe: Address,
  entries: readonly LedgerEntry[],
  told: readonly LedgerEntry[],
): LedgerEntry[] {
  const claimed = told.flatMap(({ movements }) => movements)
  const hearsay = claimed.map((movement) => ({ ...movement, isHearsay: true }))
  return withUnloggedCoin(safe, entries, hearsay).map((entry) => {
    const twin = told.find(({ safeTxHash, cause }) =>
      entry.safeTxHash
        ? safeTxHash === entry.safeTxHash
        : cause === entry.cause || entry.cause === 'creation',
    )
    return {
      ...entry,
      nonce: entry.nonce ?? twin?.nonce,
      listing: twin?.listing,
      note: entry.safeTxHash && twin?.note,
      movements: entry.movements.map((movement) => ({
        ...movement,
        isListed: claimed.some(({ token, isListed }) => isListed && token === movement.token),
        isImitation: claimed.some((each) => each.isImitation && isSameMovement(each, movement)),
      })),
    }
  })
}
