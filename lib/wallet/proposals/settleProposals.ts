import { CodedError, codes } from '../../core/errors'
import { isDefined } from '../../core/lists'
import { nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { getReceipt, type Receipt } from '../../node/chain'
import { type Engine, nodeOf, safeOf } from '../engine'
import { answerRequest, requestsFor } from '../requests/answerRequest'
import { refreshSafe } from '../safes/refreshSafe'
import { noteProgress } from './noteProgress'
import { executionIn, reopenUndone, statusOf, transactionsOf } from './outcomes'
import { settleSpent } from './settleSpent'

/** Reads the outcome from the receipt of our own chain transaction. Returns the receipt if it did not run the proposal. */
async function settleSent(
  engine: Engine,
  safe: AddedSafe,
  proposal: TransactionProposal,
): Promise<{ id: string; receipt: Receipt } | undefined> {
  if (proposal.status.step !== 'sent') return undefined
  const { replacement, isDropped } =
    engine.store.transactions.get(`${safe.chainId}:${proposal.status.hash}`) ?? {}
  const receipt = await getReceipt(nodeOf(engine, safe.chainId), replacement?.hash ?? proposal.status.hash)
  if (!receipt) {
    const setback = 'The node has dropped its transaction. It stays in the queue with its nonce.'
    if (isDropped) await noteProgress(engine, [proposal.id], { name: 'lost', setback })
    return undefined
  }
  // What took its place may still execute it, which the Safe's events then show.
  const execution = replacement?.reason === 'cancelled' ? undefined : executionIn(receipt, proposal)
  if (!execution) return { id: proposal.id, receipt }
  await noteProgress(engine, [proposal.id], {
    name: 'settled',
    outcome: statusOf(execution, engine.clock.now()),
  })
  return undefined
}

async function reopen(engine: Engine, id: string, { status, transactionHash }: Receipt): Promise<void> {
  const setback =
    status === 'reverted'
      ? `Its execution reverted on the chain (${transactionHash}).`
      : 'Its execution was cancelled.'
  if (status === 'reverted')
    for (const request of requestsFor(engine, id))
      await answerRequest(engine, request.id, {
        error: new CodedError(
          codes.transactionRejected,
          `The transaction failed. ${setback} It stays in the Safe's queue until the owners replace it.`,
        ),
      })
  await noteProgress(engine, [id], { name: 'came-to-nothing', setback })
}

/** Reads the Safe, and gives each of its transactions the status that the chain proves. */
export function settleProposals(engine: Engine, safeId: string): Promise<void> {
  return engine.locks.settling(safeId, async () => {
    const known = safeOf(engine, safeId)
    const fruitless = (
      await Promise.all(transactionsOf(engine, known).map((proposal) => settleSent(engine, known, proposal)))
    ).filter(isDefined)
    const safe = await refreshSafe(engine, safeId)
    await settleSpent(
      engine,
      safe,
      fruitless.map(({ id }) => id),
    )
    // Ours may have reverted only because a co-owner executed the same proposal first, so the nonce is judged before this.
    for (const { id, receipt } of fruitless)
      if (
        safe.state.block >= receipt.blockNumber &&
        transactionsOf(engine, safe).some(
          (proposal) => proposal.id === id && nonceOf(proposal) >= safe.state.nonce,
        )
      )
        await reopen(engine, id, receipt)
    await reopenUndone(engine, safe, safe.state.block)
  })
}
