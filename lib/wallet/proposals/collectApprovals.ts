import { readAll } from '../../node/lens'
import { hasApproved } from '../../node/ownerSignatures'
import { belongsTo, isConfirmed, isTransaction, missingOwners, queueOf } from '../../protocol/proposals'
import { approval } from '../../safe/signatures'
import { nodeOf, safeOf, type Wallet } from '../wallet'
import { addSignatures } from './addSignatures'

/** An owner can approve a hash on the chain in place of signing it. */
export async function collectApprovals(wallet: Wallet, safeId: string): Promise<void> {
  const safe = safeOf(wallet, safeId)
  const all = wallet.store.proposals.all()
  const messages = all.filter((proposal) => !isTransaction(proposal) && belongsTo(proposal, safe))
  const candidates = [...queueOf(all, safe), ...messages]
    .filter((proposal) => !isConfirmed(proposal, safe.state))
    .flatMap((proposal) => missingOwners(proposal, safe.state).map((owner) => ({ proposal, owner })))
  const approved = await readAll(
    nodeOf(wallet, safe.chainId),
    candidates.map(({ proposal, owner }) => hasApproved(safe.safe, owner, proposal.hash)),
  )
  for (const { proposal, owner } of candidates.filter((_, index) => approved[index]))
    await addSignatures(wallet, proposal.id, [{ ...approval(owner), shared: true }])
}
