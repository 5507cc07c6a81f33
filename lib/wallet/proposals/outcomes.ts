// What the chain says became of a Safe's transactions.
import type { Hex } from 'viem'
import { largest } from '../../core/lists'
import { groupOfProposals } from '../../domain/archive'
import {
  isFinal,
  isTransaction,
  nonceOf,
  type ProposalStatus,
  type TransactionProposal,
} from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import type { Receipt } from '../../node/chain'
import { scanLogs } from '../../node/scanLogs'
import { type Execution, executionTopics, readExecution } from '../../safe/events'
import { type Engine, nodeOf } from '../engine'

export type Mined = Execution & { hash: Hex; block: bigint }

export type Outcome = Extract<ProposalStatus, { block: bigint }>

/** How many blocks a node's logs may be behind its state. */
const logsLag = 32n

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

/** The execution of `proposal` by a chain transaction that was sent for it. Safe 1.0.0 logs no success. */
export function executionIn(receipt: Receipt, proposal: TransactionProposal): Mined | undefined {
  const logged = receipt.logs
    .map((log) => readExecution(proposal.safe, log))
    .find((execution) => execution?.safeTxHash === proposal.hash)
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

const undone = { step: 'open', setback: 'The chain was reorganised, and its nonce is free again.' } as const

/** For a Safe whose nonce has gone back, as when a fork is reset: that undoes even what was final and is archived. */
export async function reopenArchived({ store }: Engine, { id, state }: AddedSafe): Promise<void> {
  const finished = await store.proposals.list({ group: groupOfProposals(id, 'transaction') })
  await store.commit(({ proposals }) => {
    for (const proposal of finished.filter(isTransaction))
      if (isFinal(proposal) && nonceOf(proposal) >= state.nonce)
        proposals.put({ ...proposal, status: undone })
  })
}

/** Reopens what is finished though its nonce is free. An outcome above `upTo` is left: the state may only be behind it. */
export async function reopenUndone(engine: Engine, safe: AddedSafe, upTo?: bigint): Promise<void> {
  for (const proposal of transactionsOf(engine, safe)) {
    const { status } = proposal
    if ('block' in status && nonceOf(proposal) >= safe.state.nonce && status.block <= (upTo ?? status.block))
      await engine.store.proposals.patch(proposal.id, { status: undone })
  }
}
