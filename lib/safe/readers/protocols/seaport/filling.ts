// Other people's orders that the account fills: it pays every consideration, and the offers go to `receiver`.
import type { Address } from 'viem'
import { forWhom, party, type Reading, type Role, type Scene, say } from '../../reader'
import {
  type Item,
  isDust,
  isNft,
  isUsualShare,
  lotKey,
  lotOf,
  type Order,
  orderFields,
  seaportAt,
  totalsOf,
  trade,
} from './order'

export type Filling = {
  orders: readonly Order[]
  receiver: Address
  /** Seaport passes over an order that is no longer available. */
  maySkip?: boolean
}

export function readFilling(
  { orders, receiver, maySkip }: Filling,
  contract: Address,
  scene: Scene,
): Reading {
  const { account } = scene
  const { source, venue } = seaportAt(contract)
  const owed = orders.flatMap(({ consideration }) => consideration)
  const toOthers = owed.filter(({ recipient }) => recipient !== account)
  const [got, given] = [totalsOf(orders.flatMap(({ offer }) => offer)), totalsOf(toOthers)]
  const takers = toOthers.filter((item) => {
    const key = lotKey(lotOf(item))
    const price = got.get(key)
    return price && !isUsualShare(given.get(key)?.most ?? 0n, price.most)
  })

  // A seller's fees come out of the price. With another receiver they come out of the account's own pocket.
  const [gives, gets] = [new Map(given), new Map(got)]
  for (const [key, price] of receiver === account ? got : []) {
    const fees = given.get(key)
    if (!fees || isNft(fees) || fees.most > price.least) continue
    gives.delete(key)
    gets.set(key, { ...price, least: price.least - fees.most, most: price.most - fees.least })
  }

  const payment = (item: Item, to: Address): Role[] => {
    const { token, id, least, isOpen } = lotOf(item)
    return isOpen ? [] : [{ role: 'payment', from: account, to, token, id, amount: least }]
  }
  // Each order has to pay by itself, since the others may be passed over.
  const unpaid = orders
    .filter(({ offer }) => offer.every((item) => isDust(lotOf(item), scene)))
    .flatMap(({ consideration }) => consideration.filter(({ recipient }) => recipient !== account).map(lotOf))
  const only = orders.length === 1 ? orders[0] : undefined
  return {
    source,
    sentence: say`${trade([...gives.values()], [...gets.values()])} on ${venue}${forWhom(receiver, account)}${maySkip ? ', as far as the orders are still open' : ''}`,
    fields: [
      ...(only ? orderFields(only) : []),
      ['Receiver', party(receiver)],
      ['Contract', party(contract)],
    ],
    steps: only
      ? []
      : orders.map((order) => ({
          sentence: say`Fill an order of ${party(order.offerer)}`,
          fields: orderFields(order),
        })),
    roles: [
      { role: 'proceeds', party: receiver },
      ...toOthers.flatMap((item) => payment(item, item.recipient)),
      ...takers.map(({ recipient }): Role => ({ role: 'proceeds', party: recipient })),
      ...unpaid.map(({ token }): Role => ({ role: 'unclaimed', party: contract, token })),
    ],
  }
}
