import type { Address } from 'viem'
import { limits } from '../core/limits'
import { uniqueBy } from '../core/lists'
import type { Content } from './children'
import { type Action, decodeCall, flatten } from './decode'
import { readMessage } from './decodeMessage'
import { libraries } from './deployments'

export type NewOwner = { safe: Address; owner: Address }

/** Looks only for the selectors of `addOwnerWithThreshold` and `swapOwner`, and so costs a large batch no decoding. */
export function mayAddOwners({ payload }: Content): boolean {
  const data =
    payload.kind === 'transaction'
      ? payload.transaction.data
      : 'typedData' in payload.message && payload.message.typedData.message.data
  return typeof data === 'string' && /0d582f13|e318b52b/i.test(data)
}

/** A parent Safe's message can spell out its child's transaction. */
function actionsIn({ safe, payload }: Content): Action[] {
  const known = libraries.map(({ address }) => address)
  if (payload.kind === 'transaction') return flatten(decodeCall(payload.transaction, safe, known))
  const meaning = readMessage(payload.message, known)
  return meaning.kind === 'safe-transaction' ? flatten(meaning.action) : []
}

export const ownersAddedBy = (actions: readonly Action[]): NewOwner[] =>
  actions.flatMap((action) =>
    action.kind === 'setting' &&
    (action.setting.change === 'add-owner' || action.setting.change === 'swap-owner')
      ? [{ safe: action.account, owner: action.setting.owner }]
      : [],
  )

/** The accounts that a proposal, or a child Safe's that it approves, adds as owners or puts in place of another. */
export function newOwnersIn(proposal: Content, children: readonly Content[] = []): NewOwner[] {
  const actions = [proposal, ...children].filter(mayAddOwners).flatMap(actionsIn)
  return uniqueBy(ownersAddedBy(actions), ({ safe, owner }) => safe + owner).slice(0, limits.owners)
}
