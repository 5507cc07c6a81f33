import { belongsTo, isConfirmed, isTransaction, missingOwners, queueOf } from '../../domain/proposals'
import { readAll } from '../../node/lens'
import { hasApproved } from '../../node/ownerSignatures'
import { approval } from '../../safe/signatures'
import { type Engine, nodeOf, safeOf } from '../engine'
import { addSignatures } from './addSignatures'

/** An owner can approve a hash on the chain in place of signing it. */
export async function collectApprovals(engine: Engine, safeId: string): Promise<void> {
  const safe = safeOf(engine, safeId)
  const all = engine.store.proposals.all()
  const messages = all.filter((proposal) => !isTransaction(proposal) && belongsTo(proposal, safe))
  const candidates = [...queueOf(all, safe), ...messages]
    .filter((proposal) => !isConfirmed(proposal, safe.state))
    .flatMap((proposal) => missingOwners(proposal, safe.state).map((owner) => ({ proposal, owner })))
  const approved = await readAll(
    nodeOf(engine, safe.chainId),
    candidates.map(({ proposal, owner }) => hasApproved(safe.safe, owner, proposal.hash)),
  )
  for (const { proposal, owner } of candidates.filter((_, index) => approved[index]))
    await addSignatures(engine, proposal.id, [{ ...approval(owner), shared: true }])
}
