import { isKind } from '../../core/errors'
import { createMemo } from '../../core/memo'
import { progress } from '../../domain/progress'
import { nonceOf, type Proposal, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import type { Outcome } from '../../domain/status'
import { getFinalBlock, reorganisationDepth } from '../../node/blocks'
import { getReceipt, type Receipt } from '../../node/chain'
import { type Engine, nodeOf, safeOf } from '../engine'
import { executionIn, findExecutions, mayLogsBeLate, statusOf, transactionsOf } from './outcomes'
import { settleProposals } from './settleProposals'

/** How many blocks after a lost outcome its new one is looked for. */
const searchedAfter = 2000n

export const awaitsFinality = ({ status }: Proposal): boolean => 'block' in status && !status.final

/** The outcome of a proposal whose nonce is spent, as the chain has it now. Nothing if the node cannot tell. */
async function readOutcome(
  engine: Engine,
  safe: AddedSafe,
  proposal: TransactionProposal,
  known: Outcome,
  { receipt, finalBlock }: { receipt: Receipt | null; finalBlock: bigint },
): Promise<Outcome | undefined> {
  const mined = receipt && executionIn(receipt, proposal)
  if (mined) return statusOf(mined, known.at)
  if (proposal.safeVersion === '1.0.0') return known
  const { block, at } = known
  const executions = await findExecutions(engine, safe, block - reorganisationDepth, block + searchedAfter)
  const own = executions.find(({ safeTxHash }) => safeTxHash === proposal.hash)
  if (own) return statusOf(own, at)
  if (!('hash' in known)) return known
  // Only an event for every nonce since, in blocks too old for logs to be late, proves that another took its place.
  const successor = executions[Number(safe.state.nonce - nonceOf(proposal)) - 1]
  return successor && block <= finalBlock && !mayLogsBeLate(safe)
    ? { step: 'replaced', block: successor.block, at }
    : undefined
}

/** Checks each of a Safe's outcomes that is not final yet: reopens it, corrects it, or marks it as final. */
export async function confirmOutcomes(engine: Engine, safeId: string): Promise<void> {
  await settleProposals(engine, safeId)
  await engine.locks.settling(safeId, async () => {
    const safe = safeOf(engine, safeId)
    const node = nodeOf(engine, safe.chainId)
    const finalBlock = await getFinalBlock(node, safe.state.block)
    const receipts = createMemo<Promise<Receipt | null>>()
    for (const proposal of transactionsOf(engine, safe).filter(awaitsFinality)) {
      const { status } = proposal
      if (!('block' in status) || nonceOf(proposal) >= safe.state.nonce) continue
      const receipt =
        'hash' in status ? await receipts(status.hash, () => getReceipt(node, status.hash)) : null
      const outcome = await readOutcome(engine, safe, proposal, status, { receipt, finalBlock }).catch(
        // Logs that the node has dropped must not keep the other outcomes from becoming final.
        (error: unknown) =>
          isKind(error, 'node-refused', 'not-possible') ? undefined : Promise.reject(error),
      )
      if (!outcome) continue
      const checked = outcome.block <= finalBlock ? { ...outcome, final: true } : outcome
      await engine.store.commit((edit) => {
        if (edit.proposals.get(proposal.id)?.status.step === status.step)
          progress(edit, [proposal.id], { name: 'settled', outcome: checked })
      })
    }
  })
}
