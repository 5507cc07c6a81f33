import { CodedError, codes } from '../../core/errors'
import { isDefined, largest } from '../../core/lists'
import { isPending, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { reorganisationDepth } from '../../node/blocks'
import { getReceipt, type Receipt } from '../../node/chain'
import { type Engine, nodeOf, safeOf } from '../engine'
import { answerRequest, requestsFor } from '../requests/answerRequest'
import { refreshSafe } from '../safes/refreshSafe'
import {
  executionIn,
  findExecutions,
  mayLogsBeLate,
  reopenUndone,
  statusOf,
  transactionsOf,
} from './outcomes'

/** Finds out what became of the proposals whose nonce the Safe has passed. */
async function settleSpent(engine: Engine, safe: AddedSafe): Promise<void> {
  const { store, clock } = engine
  const { settled } = safe
  const { nonce, block, version } = safe.state
  const spent = transactionsOf(engine, safe).filter(
    (proposal) => isPending(proposal) && nonceOf(proposal) < nonce,
  )
  const expected = Number(
    largest(0n, ...spent.map((proposal) => nonce - largest(nonceOf(proposal), settled.nonce))),
  )
  const recent = await findExecutions(engine, safe, settled.block + 1n, block, expected)
  // A reorganisation may have moved an execution below the last settled block.
  const older = await findExecutions(
    engine,
    safe,
    settled.block - reorganisationDepth,
    settled.block,
    expected - recent.length,
  )
  // Each nonce leaves one event. While the newest may only be late, an older one must not be counted in its place.
  const hasAll = recent.length + (mayLogsBeLate(safe) ? 0 : older.length) >= expected
  let isComplete = true
  for (const proposal of spent) {
    const own = [...recent, ...older].find(({ safeTxHash }) => safeTxHash === proposal.hash)
    const isUnknowable = version === '1.0.0' || nonceOf(proposal) < settled.nonce
    if (!own && !isUnknowable && !hasAll) isComplete = false
    else
      await store.proposals.patch(proposal.id, {
        status: own
          ? statusOf(own, clock.now())
          : { step: isUnknowable ? 'spent' : 'replaced', block, at: clock.now() },
      })
  }
  if (isComplete) await store.safes.patch(safe.id, { settled: { block, nonce } })
}

/** Reads the outcome from the receipt of our own chain transaction. Returns the receipt if it did not run the proposal. */
async function settleSent(
  engine: Engine,
  safe: AddedSafe,
  proposal: TransactionProposal,
): Promise<{ id: string; receipt: Receipt } | undefined> {
  if (proposal.status.step !== 'sent') return undefined
  const { replacement } = engine.store.transactions.get(`${safe.chainId}:${proposal.status.hash}`) ?? {}
  const receipt = await getReceipt(nodeOf(engine, safe.chainId), replacement?.hash ?? proposal.status.hash)
  if (!receipt) return undefined
  const execution =
    replacement?.reason === 'cancelled' && proposal.safeVersion === '1.0.0'
      ? undefined
      : executionIn(receipt, proposal)
  if (!execution) return { id: proposal.id, receipt }
  await engine.store.proposals.patch(proposal.id, { status: statusOf(execution, engine.clock.now()) })
  return undefined
}

async function reopen(engine: Engine, id: string, { status, transactionHash }: Receipt): Promise<void> {
  const setback =
    status === 'reverted'
      ? `Its execution reverted on the chain (${transactionHash}).`
      : 'Its execution was cancelled in the wallet.'
  if (status === 'reverted')
    for (const request of requestsFor(engine, id))
      await answerRequest(engine, request.id, {
        error: new CodedError(
          codes.transactionRejected,
          `The transaction failed. ${setback} It stays in the Safe's queue until the owners replace it.`,
        ),
      })
  await engine.store.proposals.patch(id, { status: { step: 'open', setback } })
}

/** Reads the Safe, and gives each of its transactions the status that the chain proves. */
export function settleProposals(engine: Engine, safeId: string): Promise<void> {
  return engine.locks.settling(safeId, async () => {
    const known = safeOf(engine, safeId)
    const fruitless = await Promise.all(
      transactionsOf(engine, known).map((proposal) => settleSent(engine, known, proposal)),
    )
    const safe = await refreshSafe(engine, safeId)
    await settleSpent(engine, safe)
    // Ours may have reverted only because a co-owner executed the same proposal first, so the nonce is judged before this.
    for (const { id, receipt } of fruitless.filter(isDefined))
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
