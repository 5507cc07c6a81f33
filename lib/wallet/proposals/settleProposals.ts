import type { Hex } from 'viem'
import { CodedError, codes } from '../../core/errors'
import { isDefined, largest } from '../../core/lists'
import { mayHaveLeft, type Outcome } from '../../domain/progress'
import { isPending, mayRunAtAnyNonce, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { reorganisationDepth } from '../../node/blocks'
import { getReceipt, getTransaction, type Receipt } from '../../node/chain'
import { type Engine, nodeOf, safeOf } from '../engine'
import { answerRequest, requestsFor } from '../requests/answerRequest'
import { refreshSafe } from '../safes/refreshSafe'
import { noteProgress } from './noteProgress'
import {
  executionIn,
  findExecutions,
  mayLogsBeLate,
  reopenUndone,
  statusOf,
  transactionsOf,
} from './outcomes'

/** A wallet may speed a transaction up before any node has shown it. Then only the Safe's event leads to its successor. */
async function noteSpeedUp(
  engine: Engine,
  { chainId, status }: TransactionProposal,
  hash: Hex,
): Promise<void> {
  if (status.step !== 'sent' || status.hash === hash) return
  const tracked = engine.store.transactions.get(`${chainId}:${status.hash.toLowerCase()}`)
  if (!tracked || tracked.seen) return
  const mined = await getTransaction(nodeOf(engine, chainId), hash)
  if (mined?.from === tracked.from)
    await engine.store.transactions.patch(tracked.id, {
      status: 'pending',
      replacement: { hash, reason: 'sped-up' },
    })
}

/** Finds out what became of the proposals whose nonce the Safe has passed. The transactions sent for `fruitless` did not run them. */
async function settleSpent(engine: Engine, safe: AddedSafe, fruitless: readonly string[]): Promise<void> {
  const { store, clock } = engine
  const { settled } = safe
  const { nonce, block, version } = safe.state
  const spent = transactionsOf(engine, safe).filter(
    (proposal) => isPending(proposal) && nonceOf(proposal) < nonce,
  )
  // Counting from the newest event needs the newest. While that may be late, every event since the mark has to be there.
  const countFrom = (proposal: TransactionProposal): bigint =>
    mayLogsBeLate(safe) ? settled.nonce : largest(nonceOf(proposal), settled.nonce)
  const expected = Number(largest(0n, ...spent.map((proposal) => nonce - countFrom(proposal))))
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
    const { id, status } = proposal
    const mayRunLater =
      (status.step === 'sending' || mayHaveLeft(status)) &&
      mayRunAtAnyNonce(proposal, safe.state) &&
      !fruitless.includes(id)
    const isUnknowable = version === '1.0.0' || nonceOf(proposal) < settled.nonce || mayRunLater
    // A receipt, or the wallet's answer, is going to tell.
    const isAwaited = mayRunLater && (status.step === 'sent' || (status.step === 'sending' && !status.doubt))
    if (!own && (isAwaited || (!isUnknowable && !hasAll))) isComplete = false
    else {
      if (own) await noteSpeedUp(engine, proposal, own.hash)
      const outcome: Outcome = own
        ? statusOf(own, clock.now())
        : { step: isUnknowable ? 'spent' : 'replaced', block, at: clock.now() }
      await noteProgress(engine, [proposal.id], { name: 'settled', outcome })
    }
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
      : 'Its execution was cancelled in the wallet.'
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
