import type { Hex } from 'viem'
import { CodedError, codes } from '../../core/errors'
import { isDefined, largest } from '../../core/lists'
import {
  belongsTo,
  isPending,
  isTransaction,
  nonceOf,
  type ProposalStatus,
  type TransactionProposal,
} from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { getReceipt, type Receipt } from '../../node/chain'
import type { Node } from '../../node/node'
import { scanLogs } from '../../node/scanLogs'
import { type Execution, executionTopics, readExecution } from '../../safe/events'
import { type Engine, nodeOf, safeOf } from '../engine'
import { advanceRequests } from '../requests/advanceRequests'
import { answerRequest, requestsFor } from '../requests/answerRequest'
import { refreshSafe } from '../safes/refreshSafe'

type Mined = Execution & { hash: Hex; block: bigint }

const finishedKept = 200
/** How far below the last settled block a reorganisation may have moved an execution. */
const reorganisationDepth = 128n

const transactionsOf = ({ store }: Engine, safe: AddedSafe): TransactionProposal[] =>
  store.proposals
    .all()
    .filter(isTransaction)
    .filter((proposal) => belongsTo(proposal, safe))

const statusOf = ({ succeeded, hash, block }: Mined): ProposalStatus => ({
  step: succeeded ? 'executed' : 'failed',
  hash,
  block,
  at: Date.now(),
})

async function findExecutions(node: Node, safe: AddedSafe, expected: number): Promise<Mined[]> {
  const filter = { address: safe.safe, topics: [Object.values(executionTopics)] }
  const found: Mined[] = []
  const { block } = safe.settled
  for (const [from, to] of [
    [block + 1n, safe.state.block],
    [largest(0n, block - reorganisationDepth), block],
  ] as const)
    if (found.length < expected)
      for await (const { logs } of scanLogs(node, [filter], from, to)) {
        for (const log of logs) {
          const execution = readExecution(safe.safe, log)
          if (execution) found.push({ ...execution, hash: log.transactionHash, block: log.blockNumber })
        }
        if (found.length >= expected) break
      }
  return found
}

/** Finds out what became of the proposals whose nonce the Safe has passed. */
async function settleSpent(engine: Engine, safe: AddedSafe): Promise<void> {
  const { store } = engine
  const { nonce, block, version } = safe.state
  const spent = transactionsOf(engine, safe).filter(
    (proposal) => isPending(proposal) && nonceOf(proposal) < nonce,
  )
  const expected = Number(
    largest(0n, ...spent.map((proposal) => nonce - largest(nonceOf(proposal), safe.settled.nonce))),
  )
  const executions = await findExecutions(nodeOf(engine, safe.chainId), safe, expected)
  let isComplete = true
  for (const proposal of spent) {
    const own = executions.find(({ safeTxHash }) => safeTxHash === proposal.hash)
    const isUnknowable = version === '1.0.0' || nonceOf(proposal) < safe.settled.nonce
    // Each nonce leaves one event. With any missing the node is behind, and "replaced" would be a guess.
    if (!own && !isUnknowable && executions.length < expected) isComplete = false
    else
      await store.proposals.patch(proposal.id, {
        status: own ? statusOf(own) : { step: isUnknowable ? 'spent' : 'replaced', block, at: Date.now() },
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
  const logged = receipt.logs
    .map((log) => readExecution(safe.safe, log))
    .find((execution) => execution?.safeTxHash === proposal.hash)
  const isSilentSuccess =
    proposal.safeVersion === '1.0.0' && receipt.status === 'success' && replacement?.reason !== 'cancelled'
  const execution = logged ?? (isSilentSuccess ? { safeTxHash: proposal.hash, succeeded: true } : undefined)
  if (!execution) return { id: proposal.id, receipt }
  await engine.store.proposals.patch(proposal.id, {
    status: statusOf({ ...execution, hash: receipt.transactionHash, block: receipt.blockNumber }),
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
  await engine.store.proposals.patch(id, { status: { step: 'open', setback } })
}

async function tidy(engine: Engine, safe: AddedSafe): Promise<void> {
  const finished = transactionsOf(engine, safe)
    .filter((proposal) => !isPending(proposal))
    .sort((a, b) => Number(nonceOf(b) - nonceOf(a)))
  for (const proposal of finished)
    if (
      nonceOf(proposal) >= safe.state.nonce &&
      'block' in proposal.status &&
      safe.state.block >= proposal.status.block
    )
      await engine.store.proposals.patch(proposal.id, {
        status: { step: 'open', setback: 'The chain was reorganised, and its nonce is free again.' },
      })
  // A plan that lost sight of a paid step would offer to pay it again.
  const planned = new Set(engine.store.plans.all().flatMap(({ steps }) => steps.map((step) => step.proposal)))
  for (const { id } of finished.slice(finishedKept))
    if (!planned.has(id)) await engine.store.proposals.remove(id)
}

/** Reads the Safe, and gives each of its transactions the status that the chain proves. */
export function settleProposals(engine: Engine, safeId: string): Promise<void> {
  return engine.locks.settling(safeId, async () => {
    try {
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
      await tidy(engine, safe)
    } finally {
      await advanceRequests(engine)
    }
  })
}
