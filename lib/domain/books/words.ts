// An entry in words, where no review has worded its call.
import { type Address, type Hex, zeroAddress } from 'viem'
import { formatAmount, toDecimal } from '../../core/amounts'
import { uniqueBy } from '../../core/lists'
import { briefAddress, count, reveal, shorten } from '../../core/text'
import { decodeCall } from '../../safe/decode'
import { describeAction, nameIn, type Vocabulary } from '../../safe/describe'
import { assetKey } from '../../safe/flows'
import type { Signable } from '../../safe/hashes'
import { toTransaction } from '../../safe/transactions'
import { type AddedSafe, domainOf } from '../safes'
import { standingOf } from './doubts'
import { type Asset, changeOf, type LedgerEntry, type Movement } from './ledger'

type Currency = Vocabulary['currency']

export const symbolOf = (currency: Currency, { token, symbol }: Asset): string =>
  token ? (symbol ? reveal(shorten(symbol)) : `token ${briefAddress(token)}`) : currency.symbol

/** Nothing for a token that does not tell its own. */
export const decimalsOf = (currency: Currency, { token, id, decimals }: Asset): number | undefined =>
  token ? (id === undefined ? decimals : 0) : currency.decimals

export const nameOfAsset = (currency: Currency, asset: Asset): string =>
  symbolOf(currency, asset) + (asset.id === undefined ? '' : ` #${asset.id}`)

/** In whole units where the decimals are known, and else in raw ones. */
export const figureOf = (currency: Currency, asset: Asset, amount: bigint): string =>
  toDecimal(amount, decimalsOf(currency, asset) ?? 0)

export function amountOf(currency: Currency, asset: Asset, amount: bigint): string {
  const name = nameOfAsset(currency, asset)
  const decimals = decimalsOf(currency, asset)
  if (asset.id !== undefined) return amount === 1n ? name : `${formatAmount(amount, 0)} × ${name}`
  return `${formatAmount(amount, decimals ?? 0)} ${decimals === undefined ? 'raw units of ' : ''}${name}`
}

export const signedAmountOf = (currency: Currency, asset: Asset, change: bigint): string =>
  `${change < 0n ? '−' : '+'} ${amountOf(currency, asset, change < 0n ? -change : change)}`

/** What left of each asset, and then what arrived. A transfer that is only claimed has no part in it. */
export function totalsOf(safe: Address, entry: LedgerEntry): { asset: Asset; change: bigint }[] {
  const counted = entry.movements.filter((movement) => standingOf(safe, entry, movement) !== 'claimed')
  const sums = new Map<string, bigint>()
  for (const each of counted)
    sums.set(assetKey(each), (sums.get(assetKey(each)) ?? 0n) + changeOf(safe, each))
  return uniqueBy(counted, assetKey)
    .map((asset) => ({ asset, change: sums.get(assetKey(asset)) ?? 0n }))
    .filter(({ change }) => change !== 0n)
    .sort((a, b) => Number(a.change > 0n) - Number(b.change > 0n))
}

export function describeMovement(
  words: Vocabulary,
  safe: Address,
  entry: LedgerEntry,
  movement: Movement,
): string {
  const { from, to } = movement
  const amount = amountOf(words.currency, movement, movement.amount)
  const standing = standingOf(safe, entry, movement)
  // The other party's address is the bait, so it is left out.
  if (standing === 'claimed')
    return movement.amount === 0n
      ? `An empty transfer of ${amount}`
      : `Claimed transfer of ${amount}, which the owners did not make`
  if (standing === 'taken') return `Taken by a spender: ${amount}, for ${nameIn(words, to)}`
  if (from === safe) return `Send ${amount} to ${nameIn(words, to)}`
  if (from === zeroAddress) return `Receive ${amount}, newly minted`
  return to === safe
    ? `Receive ${amount} from ${nameIn(words, from)}`
    : `Move ${amount} from ${nameIn(words, from)} to ${nameIn(words, to)}`
}

function describeMovements(words: Vocabulary, safe: Address, entry: LedgerEntry): string | undefined {
  const real = entry.movements.filter((each) => standingOf(safe, entry, each) !== 'claimed')
  const [first, second] = real.length > 0 ? real : entry.movements.slice(0, 1)
  if (!first || !second) return first && describeMovement(words, safe, entry, first)
  const [sold, bought, third] = totalsOf(safe, entry)
  if (sold && bought && !third && sold.change < 0n && bought.change > 0n)
    return `Exchange ${amountOf(words.currency, sold.asset, -sold.change)} for ${amountOf(words.currency, bought.asset, bought.change)}`
  return real.every(({ to }) => to === safe)
    ? `Receive ${count(real.length, 'transfer')}`
    : count(real.length, 'transfer')
}

/** An entry's call, as a review takes one. */
export function reviewableOf(
  safe: AddedSafe,
  { call, safeTxHash, beneficiary }: LedgerEntry,
): { signable: Signable; heldAs?: Hex } | undefined {
  if (!call || beneficiary) return undefined
  const transaction = { ...toTransaction(call, 0n), ...call }
  return {
    signable: { ...domainOf(safe), payload: { kind: 'transaction', transaction } },
    heldAs: safeTxHash,
  }
}

export function titleOf(words: Vocabulary, entry: LedgerEntry, { safe, state }: AddedSafe): string {
  const { cause, call, beneficiary, listing } = entry
  if (cause === 'creation') return 'Safe created'
  if (call && !beneficiary) return describeAction(words, decodeCall(call, safe, state.libraries))
  const unread = cause === 'module' ? 'Call by a module' : 'Transaction executed through another contract'
  return describeMovements(words, safe, entry) ?? reveal(listing?.title ?? unread)
}
