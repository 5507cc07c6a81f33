// The jobs for what a dapp or the user is waiting for. They go on when no screen is open.

import { minute, pollingInterval, second } from '../../core/constants'
import { unique } from '../../core/lists'
import { parentProposalsOf } from '../../domain/parents'
import { isIntact, missingOwners, type Proposal } from '../../domain/proposals'
import { messageAwaitedBy, proposalOfRequest, type Request } from '../../domain/requests'
import type { Tracked } from '../../domain/signers'
import { safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { deliverSignature } from '../requests/deliverSignature'
import { pollChain } from '../safes/pollSafe'
import { followTransaction, hasNews } from '../transactions/followTransaction'
import { ageOf } from './ages'
import type { Job } from './job'
import { safeJobs } from './safeJobs'

/** A wait is looked at after `share` of the time that it has lasted, within these bounds. */
type Pace = { share: number; least: number; most: number }

const paces = {
  /** Quick enough for a fast chain at first, and then once in each of Ethereum's blocks. */
  transaction: { share: 1 / 5, least: second / 2, most: 12 * second },
  /** Signing may take days. */
  proposal: { share: 1 / 10, least: pollingInterval / 2, most: minute },
  /** Its transaction is followed, but the node does not hold that, and so cannot tell of a successor. */
  unseen: { share: 1, least: pollingInterval / 2, most: minute },
} satisfies Record<string, Pace>

const paceOf = ({ clock }: Engine, { share, least, most }: Pace, since: number): number =>
  Math.min(most, Math.max(least, ageOf(clock, since) * share))

const isOnItsWay = ({ status }: Proposal): boolean => status.step === 'sending' || status.step === 'sent'

const signedRequests = ({ store }: Engine): Request[] =>
  store.requests.all().filter(({ state }) => state.step === 'signed')

const proposalFor = ({ store }: Engine, request: Request): Proposal | undefined =>
  store.proposals.get(proposalOfRequest(request) ?? '')

export const pendingTransactions = ({ store }: Engine): Tracked[] =>
  store.transactions.all().filter(({ status }) => status === 'pending')

export const awaitedProposals = (engine: Engine): Proposal[] => [
  ...engine.store.proposals.all().filter(isOnItsWay),
  ...signedRequests(engine).flatMap((request) => proposalFor(engine, request) ?? []),
]

/** Follows a transaction, and settles what it carried as soon as it ends. */
async function follow(engine: Engine, tracked: Tracked): Promise<void> {
  const { transactions, proposals } = engine.store
  await followTransaction(engine, tracked)
  if (transactions.get(tracked.id)?.status === 'pending') return
  const carried = proposals.all().filter((each) => isOnItsWay(each) && each.chainId === tracked.chainId)
  await Promise.all(unique(carried.map(safeIdOf)).map((id) => pollChain(engine, id)))
}

const followTransactions = (engine: Engine): Job[] =>
  pendingTransactions(engine).flatMap((tracked): Job[] => [
    {
      name: 'Following a transaction',
      about: tracked.id,
      every: paceOf(engine, paces.transaction, tracked.addedAt),
      alarm: 'watch',
      run: async () => (await hasNews(engine, tracked)) && follow(engine, tracked),
    },
    // For what changes while it stands still: the network's fee, and its age.
    {
      name: 'Checking a waiting transaction',
      about: tracked.id,
      every: 2 * minute,
      delay: 20 * second,
      run: () => follow(engine, tracked),
    },
  ])

function paceOfProposal(engine: Engine, { chainId, status, createdAt }: Proposal): number {
  const tracked =
    status.step === 'sent'
      ? engine.store.transactions.get(`${chainId}:${status.hash.toLowerCase()}`)
      : undefined
  if (tracked?.status !== 'pending') return paceOf(engine, paces.proposal, tracked?.addedAt ?? createdAt)
  return tracked.seen ? minute : paceOf(engine, paces.unseen, tracked.addedAt)
}

/** Its own Safe, and the parents in whose queues it is being signed for. */
function safesToFollow({ store }: Engine, proposal: Proposal): string[] {
  const state = store.safes.get(safeIdOf(proposal))?.state
  const parents = state && isIntact(proposal) ? parentProposalsOf(store.proposals.all(), proposal, state) : []
  const missing = state ? missingOwners(proposal, state) : []
  return unique([proposal, ...parents.filter(({ safe }) => missing.includes(safe))].map(safeIdOf))
}

const followProposals = (engine: Engine): Job[] =>
  awaitedProposals(engine).flatMap((proposal) =>
    safesToFollow(engine, proposal).flatMap((id) =>
      safeJobs(engine, id, { every: paceOfProposal(engine, proposal), alarm: 'watch' }),
    ),
  )

const signatureJobs = (engine: Engine): Job[] =>
  signedRequests(engine)
    .filter(messageAwaitedBy)
    .map((request) => ({
      name: 'Delivering a signature',
      about: request.id,
      every: paceOf(engine, paces.proposal, proposalFor(engine, request)?.createdAt ?? 0),
      alarm: 'watch',
      run: () => deliverSignature(engine, request.id),
    }))

export const awaitedJobs = (engine: Engine): Job[] => [
  ...followTransactions(engine),
  ...followProposals(engine),
  ...signatureJobs(engine),
]
