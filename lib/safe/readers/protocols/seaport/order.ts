// A Seaport order: its maker gives the `offer`, and whoever fills it pays the `consideration` to each recipient.
import { type Address, type Hex, zeroAddress, zeroHash } from 'viem'
import { formatAmount } from '../../../../core/amounts'
import { assetKey } from '../../../flows'
import {
  type Asset,
  bytes,
  type Field,
  type Phrase,
  party,
  type Scene,
  say,
  text,
  time,
  type Value,
} from '../../reader'
import { group, listed, optional, venueOf } from '../wording'

export type Item = {
  itemType: number
  token: Address
  identifierOrCriteria: bigint
  startAmount: bigint
  endAmount: bigint
}
export type Owed = Item & { recipient: Address }

export type Order = {
  offerer: Address
  zone: Address
  offer: readonly Item[]
  consideration: readonly Owed[]
  orderType: number
  startTime: bigint
  endTime: bigint
  conduitKey: Hex
}

/** Versions 1.5 and 1.6, which have one address on every chain. */
const published = ['0x00000000000000ADc04C56Bf30aC9d3c0aAF14dC', '0x0000000000000068F116a894984e2DB1123eB395']

export const seaportAt = (contract: Address): ReturnType<typeof venueOf> =>
  venueOf(published.includes(contract), 'Seaport', contract)

export const itemTypes = { coin: 0, erc20: 1, erc721: 2, erc1155: 3, anyErc721: 4, anyErc1155: 5 } as const

/** An amount moves between its start and its end as time passes. `isOpen` marks NFTs that whoever fills it picks. */
export type Lot = Asset & { least: bigint; most: bigint; isOpen?: boolean }

export function lotOf({ itemType, token, identifierOrCriteria, startAmount, endAmount }: Item): Lot {
  const [least, most] = startAmount < endAmount ? [startAmount, endAmount] : [endAmount, startAmount]
  if (itemType === itemTypes.coin) return { least, most }
  if (itemType === itemTypes.erc20) return { token, least, most }
  return itemType >= itemTypes.anyErc721
    ? { token, least, most, isOpen: true }
    : { token, id: identifierOrCriteria, least, most }
}

export const lotKey = (lot: Lot): string => `${assetKey(lot)} ${lot.isOpen ?? ''}`

export const isNft = ({ id, isOpen }: Lot): boolean => id !== undefined || isOpen === true

/** The sum for each asset. */
export function totalsOf(items: readonly Item[]): Map<string, Lot> {
  const totals = new Map<string, Lot>()
  for (const lot of items.map(lotOf)) {
    const { least = 0n, most = 0n } = totals.get(lotKey(lot)) ?? {}
    totals.set(lotKey(lot), { ...lot, least: least + lot.least, most: most + lot.most })
  }
  return totals
}

const valueOfLot = ({ token, id, isOpen }: Lot, amount: bigint): Value =>
  isOpen ? text(`${formatAmount(amount, 0)} ×`) : { type: 'amount', token, id, amount }

/** What is given is told at its most, and what is got at its least. */
function phraseOf(lot: Lot, bound: 'least' | 'most'): Phrase {
  const amount = say`${lot.least === lot.most ? '' : `at ${bound} `}${valueOfLot(lot, lot[bound])}`
  return lot.isOpen && lot.token ? say`${amount} any NFT of ${party(lot.token)}` : amount
}

export function trade(given: readonly Lot[], got: readonly Lot[]): Phrase {
  const [gives, gets] = [
    given.length > 0 ? listed(given.map((lot) => phraseOf(lot, 'most'))) : ['nothing'],
    got.length > 0 ? listed(got.map((lot) => phraseOf(lot, 'least'))) : ['nothing'],
  ]
  if (got.length === 0 || given.length === 0) return say`give ${gives} for ${gets}`
  return got.every(isNft) && !given.some(isNft)
    ? say`buy ${gets} for ${gives}`
    : say`sell ${gives} for ${gets}`
}

function itemFields(item: Item | Owed): Value {
  const lot = lotOf(item)
  const { startAmount, endAmount, identifierOrCriteria: root } = item
  const which =
    root === 0n ? text('any in the collection') : bytes(`0x${root.toString(16).padStart(64, '0')}`)
  return group([
    [startAmount === endAmount ? 'Amount' : 'Amount at the start', valueOfLot(lot, startAmount)],
    ...optional(startAmount !== endAmount, ['Amount at the end', valueOfLot(lot, endAmount)]),
    ...optional(lot.token, ['Token', party(item.token)]),
    ...optional(!isNft(lot) && root !== 0n, ['Number, which only an NFT should have', text(root)]),
    ...optional(lot.isOpen, [root === 0n ? 'Which' : 'Any in the list with the hash', which]),
    ...('recipient' in item ? [['To', party(item.recipient)] as Field] : []),
  ])
}

export const orderFields = (order: Order): Field[] => [
  ['Made by', party(order.offerer)],
  ...order.offer.map((item, index): Field => [`Its maker gives ${index + 1}`, itemFields(item)]),
  ...order.consideration.map((item, index): Field => [`Payment ${index + 1}`, itemFields(item)]),
  ['Valid from', time(order.startTime)],
  ['Valid until', time(order.endTime)],
  ...optional(order.orderType % 2 === 1, ['May be filled in part', text('Yes')]),
  ...optional(order.zone !== zeroAddress, ['Zone', party(order.zone)]),
  ...optional(order.conduitKey !== zeroHash, ['Conduit key', bytes(order.conduitKey)]),
]

export const hasKnownItems = ({ offer, consideration }: Order): boolean =>
  [...offer, ...consideration].every(({ itemType }) => itemType <= itemTypes.anyErc1155)

/** A marketplace's fee and a royalty together stay well under a fifth of a price. */
export const isUsualShare = (share: bigint, price: bigint): boolean => share * 5n <= price

/** A thief's order pays one wei, so that it does not read as a gift. */
export function isDust({ token, least, ...lot }: Lot, { tokenAt }: Scene): boolean {
  const facts = token && tokenAt(token)
  const decimals = !token ? 18 : facts?.standard === 'erc20' && lot.id === undefined ? facts.decimals : 0
  return least * 100_000n < 10n ** BigInt(decimals)
}
