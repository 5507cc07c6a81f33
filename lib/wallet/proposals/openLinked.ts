// A Safe{Wallet} link names a proposal by its hash, and the network's own servers are asked for it.
import type { Backend, Listed } from '../../backends/backend'
import { readListedTransaction } from '../../backends/gateway/replies'
import { hasStatus } from '../../backends/http'
import { usesServer } from '../../core/chains'
import { failure, invalid, kindOfError, messageOf } from '../../core/errors'
import { belongsTo, proposalIdOf } from '../../domain/proposals'
import { type AddedSafe, newSafe } from '../../domain/safes'
import { assertPointsTo, type Pointer } from '../../formats/foreign/webLink'
import { askServers } from '../backends/backendsOf'
import { admit } from '../backends/syncQueue'
import { chainOf, type Engine, safeOf } from '../engine'
import { addSafe } from '../safes/addSafe'
import { refreshSafe } from '../safes/refreshSafe'
import { assertNonceFree, findSafeOf } from './findSafeOf'

async function fetchFrom(
  backend: Backend,
  safe: AddedSafe,
  { kind, hash }: Pointer,
): Promise<Listed | undefined> {
  if (kind === 'message') return backend.message?.(safe, hash)
  if (backend.rawDetails) return readListedTransaction(hash, await backend.rawDetails(hash))
  return (await backend.queue?.(safe, () => false))?.listed.find(({ claimedHash }) => claimedHash === hash)
}

async function fetchListed(engine: Engine, safe: AddedSafe, pointer: Pointer): Promise<Listed> {
  const chain = chainOf(engine, safe.chainId)
  const lead = `A Safe{Wallet} link holds only the ${pointer.kind}'s hash`
  if (!usesServer(chain))
    throw failure(
      'no-backend',
      `${lead}, and ${chain.name} has no server to ask for the rest. Choose one in the options, or ask for a Shards link or file.`,
    )
  const answer = await askServers(engine, chain.id, (backend) => fetchFrom(backend, safe, pointer)).catch(
    (cause: unknown) => {
      if (hasStatus(cause, 404)) return undefined
      throw failure(kindOfError(cause), `${lead}, and the rest could not be fetched. ${messageOf(cause)}`, {
        cause,
      })
    },
  )
  if (answer?.data) return answer.data
  throw failure(
    'not-possible',
    `The server has no such ${pointer.kind} waiting. It may have been ${pointer.kind === 'message' ? '' : 'executed, replaced or '}deleted.`,
  )
}

/** Returns the proposal's id. One that is held already opens with no server. */
export async function openLinked(engine: Engine, pointer: Pointer): Promise<string> {
  const id = proposalIdOf(pointer.chainId, pointer.hash)
  const held = await engine.store.proposals.find(id)
  if (held && belongsTo(held, pointer)) return id

  const found = await findSafeOf(engine, pointer)
  const { chainId, safe, state } = found
  // The Safe is stored only once the link has led to something.
  const listed = await fetchListed(engine, newSafe(found, engine.clock.now()), pointer)
  const { payload } = listed
  if (!payload)
    throw failure('bad-reply', `The server has this ${pointer.kind}, but its fields could not be read.`)
  assertNonceFree(payload, state)
  assertPointsTo(pointer, { chainId, safe, safeVersion: state.version, payload })

  await refreshSafe(engine, (await addSafe(engine, { chainId, safe, isFromFile: true })).id)
  const doubt = await admit(engine, safeOf(engine, found), listed)
  if (doubt) throw invalid(`The server's copy of this ${pointer.kind} cannot be believed. ${doubt}`)
  return id
}
