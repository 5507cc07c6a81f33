// What the chain says became of a Safe's transactions.
import type { Hex } from 'viem'
import { largest } from '../../core/lists'
import { groupOfProposals } from '../../domain/archive'
import { progress } from '../../domain/progress'
import { isFinal, isTransaction, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import type { Outcome } from '../../domain/status'
import { logsLag } from '../../node/blocks'
import type { Receipt } from '../../node/chain'
import { scanLogs } from '../../node/scanLogs'
import { type Execution, executionTopics, readExecution } from '../../safe/events'
import { type Engine, nodeOf } from '../engine'
import { noteProgress } from './noteProgress'

export type Mined = Execution & { hash: Hex; block: bigint }

/** Whether the Safe changed so lately that the node may not have the events of that yet. */
export const mayLogsBeLate = ({ state, firstSeen }: AddedSafe): boolean =>
  !firstSeen || state.block - firstSeen.number < logsLag

export const transactionsOf = ({ store }: Engine, { chainId, safe }: AddedSafe): TransactionProposal[] =>
  store.proposals
    .all()
    .filter((proposal) => proposal.safe === safe && proposal.chainId === chainId)
    .filter(isTransaction)

export const statusOf = ({ succeeded, hash, block }: Mined, at: number): Outcome => ({
  step: succeeded ? 'executed' : 'failed',
  hash,
  block,
  at,
})

/**
 * The execution of `proposal` by a chain transaction that was sent for it. That has another hash if it ran at a later
 * nonce, and Safe 1.0.0 logs no success.
 */
export function executionIn(receipt: Receipt, proposal: TransactionProposal): Mined | undefined {
  const executions = receipt.logs.flatMap((log) => readExecution(proposal.safe, log) ?? [])
  const logged = executions.find(({ safeTxHash }) => safeTxHash === proposal.hash) ?? executions.at(-1)
  const isSilentSuccess = proposal.safeVersion === '1.0.0' && receipt.status === 'success'
  const execution = logged ?? (isSilentSuccess ? { safeTxHash: proposal.hash, succeeded: true } : undefined)
  return execution && { ...execution, hash: receipt.transactionHash, block: receipt.blockNumber }
}

/** The Safe's executions in a range of blocks, newest first, until there are `enough`. None lies past the state's block. */
export async function findExecutions(
  engine: Engine,
  { chainId, safe, state }: AddedSafe,
  from: bigint,
  to: bigint,
  enough = Number.POSITIVE_INFINITY,
): Promise<Mined[]> {
  if (enough <= 0) return []
  const filter = { address: safe, topics: [Object.values(executionTopics)] }
  const top = to < state.block ? to : state.block
  const found: Mined[] = []
  for await (const { logs } of scanLogs(nodeOf(engine, chainId), [filter], largest(0n, from), top)) {
    for (const log of logs) {
      const execution = readExecution(safe, log)
      if (execution) found.push({ ...execution, hash: log.transactionHash, block: log.blockNumber })
    }
    if (found.length >= enough) break
  }
  return found
}

/** For a Safe whose nonce has gone back, as when a fork is reset: that undoes even what was final and is archived. */
export async function reopenArchived({ store }: Engine, { id, state }: AddedSafe): Promise<void> {
  const finished = await store.proposals.list({ group: groupOfProposals(id, 'transaction') })
  const ids = finished
    .filter((proposal) => isFinal(proposal) && isTransaction(proposal) && nonceOf(proposal) >= state.nonce)
    .map((proposal) => proposal.id)
  await store.commit(async (edit) => {
    for (const each of ids) await edit.proposals.recall(each)
    progress(edit, ids, { name: 'undone' })
  })
}

/** Reopens what is finished though its nonce is free. An outcome above `upTo` is left: the state may only be behind it. */
export function reopenUndone(engine: Engine, safe: AddedSafe, upTo?: bigint): Promise<void> {
  const ids = transactionsOf(engine, safe)
    .filter((proposal) => nonceOf(proposal) >= safe.state.nonce)
    .filter(({ status }) => 'block' in status && status.block <= (upTo ?? status.block))
    .map(({ id }) => id)
  return noteProgress(engine, ids, { name: 'undone' })
}
