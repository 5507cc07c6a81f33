import type { Address } from 'viem'
import { limits } from '../core/limits'
import { unique } from '../core/lists'
import { decodeCall, flatten } from './decode'
import { libraries } from './deployments'
import type { Payload, Signable } from './hashes'

/** Looks only for the selectors of `addOwnerWithThreshold` and `swapOwner`, and so costs a large batch no decoding. */
export const mayAddOwners = (payload: Payload): boolean =>
  payload.kind === 'transaction' && /0d582f13|e318b52b/i.test(payload.transaction.data)

/** The accounts that a transaction makes owners of its own Safe, by adding them or in place of another. */
export function newOwnersIn({ safe, payload }: Pick<Signable, 'safe' | 'payload'>): Address[] {
  if (payload.kind !== 'transaction' || !mayAddOwners(payload)) return []
  const known = libraries.map(({ address }) => address)
  const owners = flatten(decodeCall(payload.transaction, safe, known)).flatMap((action) =>
    action.kind === 'setting' &&
    action.account === safe &&
    (action.setting.change === 'add-owner' || action.setting.change === 'swap-owner')
      ? [action.setting.owner]
      : [],
  )
  return unique(owners).slice(0, limits.owners)
}
