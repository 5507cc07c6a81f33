import { minute, pollingInterval, second } from '../core/constants'
import { proposalOfRequest } from '../domain/requests'
import { safeIdOf } from '../safe/state'
import { carryOn } from './diagnostics/log'
import type { Engine } from './engine'
import { pollSafe } from './safes/pollSafe'
import { followTransaction } from './transactions/followTransaction'

/** Something that the worker has to keep asking about, and since when. */
type Vigil = { since: number; soonest: number; safe?: string }

function vigilsOf({ store }: Engine): Vigil[] {
  const pending = store.transactions
    .all()
    .filter(({ status }) => status === 'pending')
    .map(({ addedAt }) => ({ since: addedAt, soonest: second / 2 }))
  const sent = store.proposals
    .all()
    .filter(({ status }) => status.step === 'sending' || status.step === 'sent')
  const awaited = store.requests
    .all()
    .filter(({ state }) => state.step === 'signed')
    .flatMap((request) => store.proposals.get(proposalOfRequest(request) ?? '') ?? [])
  return [
    ...pending,
    ...[...sent, ...awaited].map((proposal) => ({
      since: proposal.createdAt,
      soonest: pollingInterval / 2,
      safe: safeIdOf(proposal),
    })),
  ]
}

/** How long until the next look, or nothing when nobody waits. Signing may take days, so an old wait is polled less. */
export function nextLookIn(engine: Engine): number | undefined {
  const delays = vigilsOf(engine).map(({ since, soonest }) =>
    Math.min(minute, Math.max(soonest, (Date.now() - since) / 10)),
  )
  return delays.length > 0 ? Math.min(...delays) : undefined
}

/** One look at everything that is awaited. A failure is left for the next look. */
export async function look(engine: Engine): Promise<void> {
  const pending = engine.store.transactions.all().filter(({ status }) => status === 'pending')
  const goOn = carryOn(engine, 'Following a transaction', 'node-unreachable', 'rate-limited')
  await Promise.all(pending.map((tracked) => followTransaction(engine, tracked).catch(goOn)))
  const safes = new Set(vigilsOf(engine).flatMap(({ safe }) => safe ?? []))
  await Promise.all([...safes].map((id) => pollSafe(engine, id)))
}
