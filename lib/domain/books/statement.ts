// One Safe's books for a period: for each asset, opening balance + in − out + unexplained = closing balance.
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { assetKey } from '../../safe/flows'
import { standingOf } from './doubts'
import { type Asset, assetOf, changeOf, type LedgerEntry } from './ledger'

/** In milliseconds. `until` is the first moment that is left out. With no `from` it begins before the Safe did. */
export type Period = { from?: number; until?: number }

export type AssetLine = Asset & {
  opening: bigint
  incoming: bigint
  outgoing: bigint
  unexplained: bigint
  closing: bigint
  /** False when the node did not tell both balances, so that one is worked out from the movements. */
  isChecked: boolean
}

export type Statement = {
  chainId: number
  safe: Address
  name: string
  network: string
  currency: { symbol: string; decimals: number }
  /** The times that the two balances are of. */
  openedAt?: number
  closedAt: number
  lines: AssetLine[]
  /** Oldest first, each in the review's words. */
  entries: (LedgerEntry & { title: string })[]
  /** What could not be read, in sentences. */
  gaps: string[]
  /** The user's names for the addresses in it, and which of those are the user's Safes. */
  names: Record<Address, string | undefined>
  ownSafes: Address[]
}

/** The node's balances, by `assetKey`. One that it did not tell is absent. */
export type Balances = Map<string, bigint>

type Sums = { incoming: bigint; outgoing: bigint; claimed: bigint }

export function sumsOf(safe: Address, entries: readonly LedgerEntry[]): Map<string, Sums> {
  const sums = new Map<string, Sums>()
  for (const entry of entries)
    for (const movement of entry.movements) {
      const sum = sums.get(assetKey(movement)) ?? { incoming: 0n, outgoing: 0n, claimed: 0n }
      sums.set(assetKey(movement), sum)
      const change = changeOf(safe, movement)
      if (change > 0n) sum.incoming += change
      else sum[standingOf(safe, entry, movement) === 'claimed' ? 'claimed' : 'outgoing'] -= change
    }
  return sums
}

/** The network's own token, then listed ones, then the rest, each by its symbol. */
export function assetsIn(entries: readonly LedgerEntry[], held: readonly Asset[]): Asset[] {
  const moved = entries.flatMap(({ movements }) => movements)
  const rank = ({ token, id, isListed }: Asset): number =>
    token ? (isListed ? 1 : 2) + (id === undefined ? 0 : 2) : 0
  return uniqueBy([{}, ...moved, ...held], assetKey)
    .map(assetOf)
    .sort((a, b) => rank(a) - rank(b) || (a.symbol ?? '').localeCompare(b.symbol ?? ''))
}

function lineOf(
  asset: Asset,
  sums: Sums | undefined,
  opening?: bigint,
  closing?: bigint,
  isExact = true,
): AssetLine {
  const { incoming = 0n, outgoing = 0n } = sums ?? {}
  const net = incoming - outgoing
  const start = opening ?? (closing === undefined ? 0n : closing - net)
  const end = closing ?? start + net
  return {
    ...asset,
    ...{ opening: start, incoming, outgoing, unexplained: end - start - net, closing: end },
    isChecked: opening !== undefined && closing !== undefined && isExact,
  }
}

/** Believes what an unlisted token says has left, if its balances at both ends then add up. */
export function withClaimsBorneOut(
  safe: Address,
  entries: readonly LedgerEntry[],
  { opening, closing }: { opening: Balances; closing: Balances },
): LedgerEntry[] {
  const borneOut = new Set<string>()
  for (const [key, { incoming, outgoing, claimed }] of sumsOf(safe, entries)) {
    const before = opening.get(key)
    if (claimed > 0n && before !== undefined && before + incoming - outgoing - claimed === closing.get(key))
      borneOut.add(key)
  }
  return entries.map((entry) => ({
    ...entry,
    movements: entry.movements.map((each) =>
      borneOut.has(assetKey(each)) ? { ...each, isBorneOut: true } : each,
    ),
  }))
}

/** `isClosingExact` is false when the closing balances were worked back from today's. */
export function reconcile(
  safe: Address,
  entries: readonly LedgerEntry[],
  assets: readonly Asset[],
  { opening, closing, isClosingExact }: { opening: Balances; closing: Balances; isClosingExact: boolean },
): AssetLine[] {
  const sums = sumsOf(safe, entries)
  return assets
    .map((asset) => {
      const key = assetKey(asset)
      return lineOf(asset, sums.get(key), opening.get(key), closing.get(key), isClosingExact)
    })
    .filter((line) => !line.token || [line.opening, line.incoming, line.outgoing, line.closing].some(Boolean))
}
