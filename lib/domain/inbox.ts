import type { Address } from 'viem'
import { includesAddress } from '../core/addresses'
import { safeIdOf } from '../safe/state'
import {
  isConfirmed,
  isPending,
  isSetAside,
  isTransaction,
  liveQueueOf,
  missingOwners,
  nonceOf,
  type Proposal,
  taskFor,
} from './proposals'
import { readyRun } from './readyRun'
import type { AddedSafe } from './safes'
import { accountsOf, type Connection } from './signers'
import { atTurn, type Turns } from './turns'

/** `due` is the Safe as the proposal will find it. */
export type Listed = { proposal: Proposal; safe: AddedSafe; due: AddedSafe }

export type InboxItem = Listed & { task: 'sign' | 'execute' }

const placeOf = ({ payload }: Proposal): number =>
  payload.kind === 'transaction' ? Number(payload.transaction.nonce) : -1

const inOrder = (a: Listed, b: Listed): number =>
  a.safe.addedAt - b.safe.addedAt || placeOf(a.proposal) - placeOf(b.proposal)

const listed = (proposal: Proposal, safe: AddedSafe, turns: Record<string, Turns>): Listed => ({
  proposal,
  safe,
  due: atTurn(safe, turns[safe.id], proposal.payload),
})

/** An owner who is yet to be added cannot sign. */
export const taskOf = (
  { proposal, safe, due }: Listed,
  accounts: readonly Address[],
): InboxItem['task'] | undefined =>
  taskFor(
    proposal,
    due.state,
    accounts.filter((account) => includesAddress(safe.state.owners, account)),
  )

/** All that waits for the connected owners: Safe by Safe, in the order of nonces. */
export function inboxOf(
  proposals: readonly Proposal[],
  safes: readonly AddedSafe[],
  connections: readonly Connection[],
  turns: Record<string, Turns>,
): InboxItem[] {
  const accounts = accountsOf(connections)
  const safesById = new Map(safes.map((safe) => [safe.id, safe]))
  return proposals
    .flatMap((proposal) => {
      const safe = safesById.get(safeIdOf(proposal))
      const item = safe && listed(proposal, safe, turns)
      const task = item && taskOf(item, accounts)
      return item && task ? [{ ...item, task }] : []
    })
    .sort(inOrder)
}

/** Everything that is open, each in one list. `behind` is fully signed, but an earlier nonce has to run first. */
export type Agenda = Record<'toSign' | 'ready' | 'forOthers' | 'behind', Listed[]>

export function agendaOf(
  proposals: readonly Proposal[],
  safes: readonly AddedSafe[],
  connections: readonly Connection[],
  turns: Record<string, Turns>,
): Agenda {
  const accounts = accountsOf(connections)
  const bySafe = new Map(safes.map(({ id }): [string, Proposal[]] => [id, []]))
  for (const proposal of proposals) bySafe.get(safeIdOf(proposal))?.push(proposal)
  const agenda: Agenda = { toSign: [], ready: [], forOthers: [], behind: [] }
  for (const safe of safes) {
    const { state } = safe
    const own = bySafe.get(safe.id) ?? []
    const queue = liveQueueOf(own, safe)
    const run: Proposal[] = readyRun(queue, safe)
    const messages = own.filter((each) => !isTransaction(each) && isPending(each) && !isSetAside(each, state))
    for (const proposal of [...queue, ...messages]) {
      const item = listed(proposal, safe, turns)
      if (proposal.status.step !== 'open' || run.includes(proposal)) agenda.ready.push(item)
      else if (!isConfirmed(proposal, item.due.state))
        agenda[taskOf(item, accounts) ? 'toSign' : 'forOthers'].push(item)
      else if (isTransaction(proposal))
        agenda[nonceOf(proposal) === state.nonce ? 'ready' : 'behind'].push(item)
    }
  }
  for (const list of Object.values(agenda)) list.sort(inOrder)
  return agenda
}

/** Each owner who has yet to sign some of these, with how many. The one with the most comes first. */
export function awaitedOwners(
  items: readonly Listed[],
): { owner: Address; chainId: number; count: number }[] {
  const counts = new Map<Address, { chainId: number; count: number }>()
  for (const { proposal, safe, due } of items)
    for (const owner of missingOwners(proposal, due.state)) {
      const { chainId, count } = counts.get(owner) ?? { chainId: safe.chainId, count: 0 }
      counts.set(owner, { chainId, count: count + 1 })
    }
  return Array.from(counts, ([owner, rest]) => ({ owner, ...rest })).sort((a, b) => b.count - a.count)
}
