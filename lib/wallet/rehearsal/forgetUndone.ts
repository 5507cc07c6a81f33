import { failure } from '../../core/errors'
import { answer } from '../../domain/follow'
import { isTransaction, nonceOf, type Proposal } from '../../domain/proposals'
import { proposalOfRequest } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { getTransaction } from '../../node/chain'
import { confirmSignatures } from '../../node/ownerSignatures'
import { type Engine, nodeOf } from '../engine'

/** What the node no longer has of a proposal: all of it, or these owners' approvals. */
async function lossOf(engine: Engine, safe: AddedSafe, proposal: Proposal): Promise<'all' | string[]> {
  const node = nodeOf(engine, safe.chainId)
  const { status, signatures } = proposal
  if ('hash' in status && status.hash) return (await getTransaction(node, status.hash)) ? [] : 'all'
  if ('block' in status) return isTransaction(proposal) && nonceOf(proposal) >= safe.state.nonce ? 'all' : []
  const kept = await confirmSignatures(node, proposal, signatures, safe.state.fallbackHandler)
  const lost = signatures.filter((each) => !kept.includes(each)).map(({ owner }) => owner)
  return lost.length > 0 && kept.length === 0 ? 'all' : lost
}

/**
 * On a real chain, what a reorganisation undoes is still owed, and returns to the queue. A rehearsal's node goes back
 * because its user wants to begin again, so what it has undone is forgotten.
 */
export async function forgetUndone(
  engine: Engine,
  safe: AddedSafe,
  proposals: readonly Proposal[],
): Promise<void> {
  const error = failure('not-possible', "The rehearsal's node went back to before this was signed.")
  for (const proposal of proposals) {
    const loss = await lossOf(engine, safe, proposal)
    if (loss.length === 0) continue
    const { id, status } = proposal
    await engine.store.commit(async (edit) => {
      await edit.proposals.recall(id)
      if (loss !== 'all')
        return void edit.proposals.patch(id, ({ signatures }) => ({
          signatures: signatures.filter(({ owner }) => !loss.includes(owner)),
        }))
      for (const request of edit.requests.all())
        if (proposalOfRequest(request) === id) answer(edit, request.id, { error }, engine.clock.now())
      if ('hash' in status) edit.transactions.remove(`${safe.chainId}:${status.hash}`)
      edit.proposals.remove(id)
    })
  }
}
