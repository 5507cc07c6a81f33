import { zeroAddress } from 'viem'
import { formatAmount } from '../../core/amounts'
import { briefAddress, reveal, shorten } from '../../core/text'
import type { Happening, HistoryEntry } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { standingOf } from '../../domain/transfers'
import { decodeCall, flatten, tokenOf } from '../../safe/decode'
import { coinAmount, describeAction, nameIn, type Vocabulary } from '../../safe/describe'

type Transfer = Extract<Happening, { kind: 'transfer' }>

export function amountOf(
  words: Vocabulary,
  { token, symbol, decimals, amount = 0n, tokenId }: Transfer,
): string {
  if (!token) return coinAmount(words, amount)
  const name = symbol ? reveal(shorten(symbol)) : `token ${briefAddress(token)}`
  if (tokenId !== undefined) return `${name} #${tokenId}`
  return decimals === undefined
    ? `${formatAmount(amount, 0)} raw units of ${name}`
    : `${formatAmount(amount, decimals)} ${name}`
}

export const tokensIn = ({ what }: HistoryEntry, { safe, state }: AddedSafe): `0x${string}`[] =>
  what.kind === 'call'
    ? flatten(decodeCall(what.call, safe, state.libraries)).flatMap((action) => tokenOf(action) ?? [])
    : []

export function titleOf(words: Vocabulary, entry: HistoryEntry, { safe, state }: AddedSafe): string {
  const { what } = entry
  if (what.kind === 'other')
    return reveal(what.title) + (what.target && !what.isBatch ? ` on ${nameIn(words, what.target)}` : '')
  if (what.kind === 'call') return describeAction(words, decodeCall(what.call, safe, state.libraries))
  const amount = amountOf(words, what)
  const standing = standingOf(entry)
  // The other party's address is the bait, so it is left out.
  if (standing === 'claimed')
    return what.amount === 0n
      ? `An empty transfer of ${amount}`
      : `Claimed transfer of ${amount}, which the owners did not make`
  if (standing === 'taken') return `Taken by a spender: ${amount}, for ${nameIn(words, what.to)}`
  if (what.direction === 'UNKNOWN')
    return `Move ${amount} from ${nameIn(words, what.from)} to ${nameIn(words, what.to)}`
  if (what.from === zeroAddress) return `Receive ${amount}, newly minted`
  return what.direction === 'INCOMING'
    ? `Receive ${amount} from ${nameIn(words, what.from)}`
    : `Send ${amount} to ${nameIn(words, what.to)}`
}

/** Puts our own receipts on top, until the backend has caught up with them. */
export function withOwn(listed: HistoryEntry[], own: HistoryEntry[]): HistoryEntry[] {
  const newest = listed.find(({ nonce }) => nonce !== undefined)?.nonce ?? -1n
  return [
    ...own
      .filter(({ nonce = 0n }) => nonce > newest)
      .sort((a, b) => Number((b.nonce ?? 0n) - (a.nonce ?? 0n))),
    ...listed,
  ]
}
