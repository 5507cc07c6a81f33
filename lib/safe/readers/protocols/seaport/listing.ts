// Orders that the account makes, by a signature or on the chain.
import type { Address } from 'viem'
import { count } from '../../../../core/text'
import { party, type Reading, type Role, type Scene, say } from '../../reader'
import {
  hasKnownItems,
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

function readListing(
  order: Order,
  contract: Address,
  scene: Scene,
): Required<Pick<Reading, 'sentence' | 'fields' | 'roles'>> {
  // One odd order must not keep the others of a bulk order from being read.
  if (!hasKnownItems(order))
    return {
      sentence: ['Make an offer with an unknown kind of item'],
      fields: [['Made by', party(order.offerer)]],
      roles: order.offer.map((item) => ({ role: 'unclaimed', party: contract, token: lotOf(item).token })),
    }
  const toOthers = order.consideration.filter(({ recipient }) => recipient !== scene.account)
  const given = totalsOf(order.offer)
  const got = totalsOf(order.consideration.filter(({ recipient }) => recipient === scene.account))
  const shared = totalsOf(toOthers)
  const takers = toOthers.filter((item) => {
    const key = lotKey(lotOf(item))
    // A private sale names its buyer as the recipient of the NFT.
    if (isNft(lotOf(item))) return !given.has(key)
    const share = shared.get(key)?.most ?? 0n
    // A bid's fees come out of what is bid.
    return !isUsualShare(share, given.get(key)?.most ?? share + (got.get(key)?.most ?? 0n))
  })
  // Getting back a part of what is given is no price.
  const isPaid = [...got].some(
    ([key, lot]) => !isDust(lot, scene) && lot.least > (given.get(key)?.most ?? 0n),
  )
  return {
    sentence: say`Offer to ${trade([...given.values()], [...got.values()])}`,
    fields: orderFields(order),
    roles: [
      ...takers.map(({ recipient }): Role => ({ role: 'proceeds', party: recipient })),
      ...(isPaid ? [] : [...given.values()]).map(
        ({ token }): Role => ({ role: 'unclaimed', party: contract, token }),
      ),
    ],
  }
}

export function readListings(orders: readonly Order[], contract: Address, scene: Scene): Reading {
  const { source, venue } = seaportAt(contract)
  const listings = orders.map((order) => readListing(order, contract, scene))
  const only = listings.length === 1 ? listings[0] : undefined
  return {
    source,
    sentence: say`${only?.sentence ?? `Make ${count(orders.length, 'offer')}`} on ${venue}`,
    fields: [...(only?.fields ?? []), ['Contract', party(contract)]],
    steps: only ? [] : listings,
    roles: listings.flatMap(({ roles }) => roles),
  }
}
