// The gateway passes these on to the Transaction Service, so both have the same shapes.
import type { Address } from 'viem'
import * as z from 'zod/mini'
import { minute } from '../core/constants'
import { uniqueBy } from '../core/lists'
import { address, orElse } from '../core/schemas'
import type { Delegate } from '../domain/delegates'
import type { AddedSafe } from '../domain/safes'
import type { TypedData } from '../safe/typedData'
import { optional, readEach } from './replies'

const listedSchema = z.object({
  delegate: address,
  delegator: address,
  safe: optional(address),
  label: orElse(z.string(), ''),
  expiryDate: optional(z.string()),
})

/** Each costs a request. */
const mostOwnersAsked = 20

/** Those whose proposals a server takes today. A delegate for all of an owner's Safes is listed only under that owner. */
export async function findDelegates(
  { safe, state: { owners } }: AddedSafe,
  list: (filter: { safe: Address } | { delegator: Address }) => Promise<unknown[]>,
): Promise<Delegate[]> {
  const items = await list({ safe })
  for (const delegator of owners.slice(0, mostOwnersAsked)) items.push(...(await list({ delegator })))
  const valid = readEach(listedSchema, items)
    .filter((each) => (each.safe ?? safe) === safe && owners.includes(each.delegator))
    .filter(({ expiryDate }) => !expiryDate || Date.parse(expiryDate) > Date.now())
    .map(({ expiryDate: _, ...delegate }) => delegate)
  return uniqueBy(valid, (each) => `${each.delegate} ${each.delegator} ${each.safe}`)
}

/** What is signed to add or to remove a delegate. It is good until the end of the next hour. */
export const delegateTypedData = (chainId: number, delegateAddress: Address, now: number): TypedData => ({
  domain: { name: 'Safe Transaction Service', version: '1.0', chainId },
  types: {
    EIP712Domain: [
      { name: 'name', type: 'string' },
      { name: 'version', type: 'string' },
      { name: 'chainId', type: 'uint256' },
    ],
    Delegate: [
      { name: 'delegateAddress', type: 'address' },
      { name: 'totp', type: 'uint256' },
    ],
  },
  primaryType: 'Delegate',
  message: { delegateAddress, totp: Math.floor(now / (60 * minute)) },
})
