// Keeps what a wake of the worker loads, and what a screen is sent, small however long Shards has been in use.
import { day, minute } from '../core/constants'
import { type ArchivedTable, archivedTables, isMirrored } from '../domain/archive'
import { isConfirmed, isFinal, type Proposal } from '../domain/proposals'
import { proposalOfRequest, type Request } from '../domain/requests'
import type { Row } from '../domain/tables'
import { safeIdOf } from '../safe/state'
import type { Engine } from './engine'

/** An answer is kept this long for a page that lost its port and asks again. */
const answersKept = 30 * minute
/** A message has no outcome, so a confirmed one counts as finished at this age. */
const messagesKept = 7 * day
/** So that one move holds up other writes only briefly. */
const rowsAtOnce = 100

const isExpired = ({ clock }: Engine, { state }: Request): boolean =>
  'at' in state && Math.abs(clock.now() - state.at) > answersKept

function finishedProposals({ store, clock }: Engine): Proposal[] {
  const needed = new Set([
    ...store.requests.all().map(proposalOfRequest),
    ...store.activities.all().map(({ id }) => id),
  ])
  const isOldMessage = (proposal: Proposal): boolean => {
    const state = store.safes.get(safeIdOf(proposal))?.state
    const isOld = proposal.payload.kind === 'message' && clock.now() - proposal.createdAt > messagesKept
    return isOld && state !== undefined && isConfirmed(proposal, state)
  }
  return store.proposals
    .all()
    .filter((proposal) => !needed.has(proposal.id) && (isFinal(proposal) || isOldMessage(proposal)))
}

/** The plans whose every step is paid for good. */
async function finishedPlans({ store }: Engine): Promise<Set<string>> {
  const finished = new Set<string>()
  for (const { id, steps } of store.plans.all()) {
    const ids = steps.map(({ proposal }) => proposal)
    // An open proposal settles it with no read of the archive.
    if (ids.some((each) => !each || store.proposals.get(each))) continue
    const proposals = await Promise.all(ids.map((each = '') => store.proposals.find(each)))
    if (proposals.every((proposal) => proposal?.status.step === 'executed')) finished.add(id)
  }
  return finished
}

const onDemandRows = ({ store }: Engine, table: ArchivedTable): Row<ArchivedTable>[] =>
  store[table].all().filter((row) => !isMirrored(table, row))

const plainTables = archivedTables.filter((table) => table !== 'proposals' && table !== 'plans')

/** Whether `tidyStore` has anything to do, as far as the open rows show. */
export const isUntidy = (engine: Engine): boolean =>
  engine.store.unsaved.all().length > 0 ||
  engine.store.requests.all().some((request) => isExpired(engine, request)) ||
  finishedProposals(engine).length > 0 ||
  plainTables.some((table) => onDemandRows(engine, table).length > 0)

export async function tidyStore(engine: Engine): Promise<void> {
  const { store } = engine
  async function archive<Name extends ArchivedTable>(table: Name, choose: () => Row<Name>[]): Promise<void> {
    while ((await store.archive(table, () => choose().slice(0, rowsAtOnce))) === rowsAtOnce);
  }
  await store.flush()
  await store.commit(({ requests }) => {
    for (const request of requests.all()) if (isExpired(engine, request)) requests.remove(request.id)
  })
  for (const table of plainTables) await archive(table, () => onDemandRows(engine, table))
  await archive('proposals', () => finishedProposals(engine))
  const finished = await finishedPlans(engine)
  await archive('plans', () => store.plans.all().filter(({ id }) => finished.has(id)))
}
