import { safeIdOf } from '../safe/state'
import { type Proposal, taskFor } from './proposals'
import type { AddedSafe } from './safes'
import { accountsOf, type Connection } from './signers'

export type InboxItem = { proposal: Proposal; safe: AddedSafe; task: 'sign' | 'execute' }

const placeOf = ({ payload }: Proposal): number =>
  payload.kind === 'transaction' ? Number(payload.transaction.nonce) : -1

/** All that waits for the connected owners: Safe by Safe, in the order of nonces. */
export function inboxOf(
  proposals: readonly Proposal[],
  safes: readonly AddedSafe[],
  connections: readonly Connection[],
): InboxItem[] {
  const accounts = accountsOf(connections)
  const safesById = new Map(safes.map((safe) => [safe.id, safe]))
  return proposals
    .flatMap((proposal) => {
      const safe = safesById.get(safeIdOf(proposal))
      const task = safe && taskFor(proposal, safe.state, accounts)
      return safe && task ? [{ proposal, safe, task }] : []
    })
    .sort((a, b) => a.safe.addedAt - b.safe.addedAt || placeOf(a.proposal) - placeOf(b.proposal))
}
