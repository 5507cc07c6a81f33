import type { BackendKind } from '../../domain/backend'
import { isTransaction, type Proposal } from '../../domain/proposals'
import { isListed, nextSharing } from '../../domain/sharing'
import type { Engine } from '../engine'
import { askServers } from './backendsOf'

/**
 * Asks for a listed transaction by its hash, since a listing can be cached or cut, and marks it if it is gone.
 * With `source`, only the backend of that kind is asked.
 */
export async function findWithdrawn(
  engine: Engine,
  proposal: Proposal,
  source?: BackendKind,
): Promise<boolean> {
  if (!isTransaction(proposal) || !isListed(proposal.sharing) || proposal.status.step !== 'open') return false
  const { data: isThere } = await askServers(engine, proposal.chainId, (backend) =>
    backend.kind === (source ?? backend.kind) ? backend.hasTransaction?.(proposal.hash) : undefined,
  )
  if (isThere) return false
  await engine.store.proposals.patch(proposal.id, ({ sharing, signatures }) => ({
    sharing: nextSharing(sharing, { name: 'gone-from-backend' }),
    signatures: signatures.map((signature) => ({ ...signature, shared: false })),
  }))
  return true
}
