import type { Backend, Listed } from '../../backends/backend'
import { usesServer } from '../../core/chains'
import { minute, second } from '../../core/constants'
import { messageOf } from '../../core/errors'
import type { BackendKind, Flagged } from '../../domain/backend'
import { withChildren } from '../../domain/children'
import { belongsTo, isIntact, proposalIdOf, queueOf } from '../../domain/proposals'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { isListed, isRefusedForGood } from '../../domain/sharing'
import { hashesOf } from '../../safe/hashes'
import { recover } from '../../safe/signatures'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine, safeOf } from '../engine'
import { childrenOnServer } from '../proposals/carryChildren'
import { collectParentSignatures } from '../proposals/parentSafes'
import { receiveProposal } from '../proposals/receiveProposal'
import { isRecent } from '../schedule/ages'
import { askServers, hostOfServer, serversOf } from './backendsOf'
import { findWithdrawn } from './findWithdrawn'
import { shareSignatures } from './shareSignatures'

/** How long one look at a backend serves every screen. The service's quota makes its looks dearer. */
const restAfter = { gateway: 2 * second, local: 2 * second, service: minute }

/** Takes in one listed proposal. Returns why it cannot be believed, if it cannot. */
export async function admit(
  engine: Engine,
  safe: AddedSafe,
  { claimedHash, payload, signatures, ...told }: Listed,
): Promise<string | undefined> {
  if (!payload) return 'The server lists it, but its fields could not be read.'
  if (payload.kind === 'transaction' && payload.transaction.nonce < safe.state.nonce) return undefined
  const signable = { ...domainOf(safe), payload }
  const { hash } = hashesOf(signable)
  if (hash !== claimedHash)
    return `Its fields give the hash ${hash}, which is not the one that the server lists.`
  const held = (await engine.store.proposals.find(proposalIdOf(safe.chainId, hash)))?.signatures ?? []
  const fresh = []
  for (const { owner, data } of signatures) {
    if (!data || held.some((each) => each.owner === owner && each.shared)) continue
    const signature = await recover(hash, data).catch(() => undefined)
    if (signature?.owner !== owner)
      return `The signature that is said to be from ${owner} is not from that account.`
    fresh.push(signature)
  }
  await receiveProposal(engine, signable, fresh, { ...told, from: 'backend' })
  return undefined
}

/** A server goes on listing a message that was dismissed here. It comes back once it is complete, since it then binds the Safe. */
async function staysDismissed(
  { store }: Engine,
  safe: AddedSafe,
  { claimedHash, payload, signatures }: Listed,
): Promise<boolean> {
  const id = `${safe.chainId}:${claimedHash}`
  if (payload?.kind !== 'message' || !store.discards.get(id)) return false
  return signatures.length < safe.state.threshold && !(await store.proposals.find(id))
}

async function admitAll(
  engine: Engine,
  safe: AddedSafe,
  kind: Flagged['kind'],
  listed: Listed[],
): Promise<void> {
  const { flagged } = engine.store
  const found: Flagged[] = []
  for (const item of listed) {
    if (await staysDismissed(engine, safe, item)) continue
    const reason = await admit(engine, safe, item)
    const nonce = item.payload?.kind === 'transaction' ? item.payload.transaction.nonce : undefined
    if (reason)
      found.push({
        id: `${safe.id} ${item.claimedHash}`,
        safe: safe.id,
        kind,
        claimedHash: item.claimedHash,
        nonce,
        reason,
      })
  }
  for (const row of flagged.all())
    if (row.safe === safe.id && row.kind === kind && !found.some(({ id }) => id === row.id))
      await flagged.remove(row.id)
  for (const row of found) await flagged.put(row)
}

/** A child's transaction may reach the server after its parent's, or a request for it may have failed. */
async function fetchLateChildren(engine: Engine, safe: AddedSafe, isPolling: boolean): Promise<void> {
  const { proposals } = engine.store
  for (const proposal of queueOf(proposals.all(), safe).filter(isIntact)) {
    // The hashes in what the server has not been told of are none of its business.
    if (!isListed(proposal.sharing)) continue
    const found = await childrenOnServer(engine, proposal, { known: proposal.context.children, isPolling })
    if (found.length > 0)
      await proposals.patch(proposal.id, ({ context }) => ({ context: withChildren(context, found) }))
  }
}

async function sync(engine: Engine, safe: AddedSafe, isPolling: boolean): Promise<void> {
  const { proposals, backends } = engine.store
  const isKnown = (hash: string, count: number): boolean => {
    const known = proposals.get(`${safe.chainId}:${hash}`)
    return (
      known !== undefined &&
      isListed(known.sharing) &&
      known.signatures.filter(({ shared }) => shared).length >= count
    )
  }
  const problems: string[] = []
  /** Nothing when no server answers. Each one's failure is kept for the screens, also when the next one answers. */
  const list = <T>(
    subject: string,
    ask: (backend: Backend) => Promise<T> | undefined,
    options?: { isPolling: boolean },
  ): Promise<{ data: T; source: BackendKind } | undefined> =>
    askServers(
      engine,
      safe.chainId,
      (backend) =>
        ask(backend)?.catch((error: unknown) => {
          const host = hostOfServer(engine, safe.chainId, backend.kind)
          problems.push(`${subject} could not be read from ${host}. ${messageOf(error)}`)
          throw error
        }),
      options,
    ).catch(() => undefined)

  const queue = await list('The queue', (backend) => backend.queue?.(safe, isKnown), { isPolling })
  if (queue) await admitAll(engine, safe, 'transaction', queue.data.listed)
  if (queue?.data.cut) problems.push(`Only a part of the queue was read. ${queue.data.cut}`)
  else if (queue) {
    const hashes = new Set(queue.data.hashes)
    for (const proposal of queueOf(proposals.all(), safe).filter(({ hash }) => !hashes.has(hash)))
      await findWithdrawn(engine, proposal, queue.source).catch(
        carryOn(engine, 'Looking for a withdrawn proposal', 'backend-unreachable', 'rate-limited'),
      )
  }
  const messages =
    queue &&
    (await list('Messages', (backend) =>
      backend.kind === queue.source ? backend.messages?.(safe) : undefined,
    ))
  const unread = queue ? queue.data.cut : problems.join(' ')
  await (unread
    ? engine.store.problems.put({ id: `queue:${safe.id}`, message: problems.join(' ') })
    : engine.store.problems.remove(`queue:${safe.id}`))
  await backends.put({
    id: safe.chainId,
    using: queue?.source ?? 'local',
    problem: problems.join(' ') || undefined,
  })
  if (!queue) return
  if (queue.source === 'service') await engine.store.safes.patch(safe.id, { servedAt: engine.clock.now() })
  if (messages) await admitAll(engine, safe, 'message', messages.data)
  await fetchLateChildren(engine, safe, isPolling)
  if (messages?.data.length)
    await collectParentSignatures(engine).catch(
      carryOn(engine, "Collecting a parent Safe's signature", 'node-unreachable', 'rate-limited'),
    )
  for (const proposal of proposals.all())
    if (belongsTo(proposal, safe) && !isRefusedForGood(proposal.sharing))
      await shareSignatures(engine, { id: proposal.id })
}

/** Merges a backend's queue and messages into the store, and posts the signatures that it lacks. Nothing is removed on its word. */
export function syncQueue(
  engine: Engine,
  { id, isPolling = false }: { id: string; isPolling?: boolean },
): Promise<void> {
  return engine.locks.queueSync(id, async () => {
    const safe = safeOf(engine, id)
    if (!usesServer(chainOf(engine, safe.chainId))) return
    if (serversOf(engine, safe.chainId, { isPolling }).length === 0) {
      const problem =
        "Polling has used its share of the Transaction Service's quota. Opening a page still reads it."
      return engine.store.backends.put({ id: safe.chainId, using: 'service', problem })
    }
    const rest = isPolling ? restAfter[engine.store.backends.get(safe.chainId)?.using ?? 'local'] : 0
    if (isRecent(engine.clock, engine.queueReadAt.get(id), rest)) return
    await sync(engine, safe, isPolling)
    engine.queueReadAt.set(id, engine.clock.now())
  })
}
