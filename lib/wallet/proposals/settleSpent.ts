import type { Hex } from 'viem'
import { largest } from '../../core/lists'
import { mayHaveLeft } from '../../domain/progress'
import { isPending, mayRunAtAnyNonce, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import type { Outcome } from '../../domain/status'
import { reorganisationDepth } from '../../node/blocks'
import { getTransaction } from '../../node/chain'
import { type Engine, nodeOf } from '../engine'
import { noteTracking } from '../transactions/trackTransaction'
import { noteProgress } from './noteProgress'
import { findExecutions, mayLogsBeLate, statusOf, transactionsOf } from './outcomes'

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
    await noteTracking(engine, tracked.id, { name: 'superseded', by: { hash, reason: 'sped-up' } })
}

/**
 * Finds out what became of the proposals whose nonce the Safe has passed.
 * `fruitless` names those whose own chain transaction was mined and did not run them.
 */
export async function settleSpent(
  engine: Engine,
  safe: AddedSafe,
  fruitless: readonly string[],
): Promise<void> {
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
