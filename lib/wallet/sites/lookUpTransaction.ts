// A site that was given a safeTxHash asks about it as if it were a chain hash.

import { type Address, getContractAddress, numberToHex } from 'viem'
import * as z from 'zod/mini'
import { addressInWord, sameAddress } from '../../core/addresses'
import { second } from '../../core/constants'
import { failure } from '../../core/errors'
import { asText, isRecord } from '../../core/json'
import { limits } from '../../core/limits'
import { replaced, spent } from '../../domain/endings'
import {
  belongsTo,
  isPending,
  isTransaction,
  type Proposal,
  type TransactionProposal,
} from '../../domain/proposals'
import { getTransactionCount, logSchema } from '../../node/chain'
import { decodeCall } from '../../safe/decode'
import { spanOfExecution } from '../../safe/events'
import { isOwnDeployment } from '../../safe/newContracts'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf, safeOf } from '../engine'
import { syncSafe } from '../safes/syncSafe'

/** ContractCreation(address), which CreateCall logs. */
const creationTopic = '0x4db17dd5e4732fb6da34a148104a592783ca119a1e7bb8829eba6cbadef0b511'

/** One chain transaction can execute several proposals. It then stands for the asker's own, if that is just one. */
function executedBy({ store }: Engine, chainId: number, hash: string, origin = ''): Proposal | undefined {
  const all = store.proposals
    .all()
    .filter((each) => each.chainId === chainId && 'hash' in each.status && each.status.hash === hash)
  const [only, other] = all.length > 1 ? all.filter(({ origins }) => origins.includes(origin)) : all
  return other ? undefined : only
}

/**
 * The proposal with this safeTxHash, or that this chain hash executed, with its status brought up to date.
 * A `site` finds only those of the Safe that it is connected to.
 */
export async function findProposal(
  engine: Engine,
  chainId: number,
  hash: unknown,
  site?: { origin?: string; safe: SafeRef | undefined },
): Promise<TransactionProposal | undefined> {
  const { proposals } = engine.store
  const wanted = asText(hash).toLowerCase()
  const found =
    (await proposals.find(`${chainId}:${wanted}`)) ?? executedBy(engine, chainId, wanted, site?.origin)
  if (!found || (site && !(site.safe && belongsTo(found, site.safe)))) return undefined
  const id = safeIdOf(found)
  if (isPending(found))
    await engine.cache
      .fetch(['settled', id], second, () => syncSafe(engine, { id }).then(() => true))
      .catch(carryOn(engine, 'looking up a transaction', 'node-unreachable', 'rate-limited'))
  const current = proposals.get(found.id) ?? found
  return current && isTransaction(current) ? current : undefined
}

/** The chain's receipt, with the proposal's own outcome and logs. Asked by the chain's hash, it keeps all its logs, as on any node. */
export async function receiptOf(
  engine: Engine,
  proposal: TransactionProposal,
  asked: unknown = proposal.hash,
): Promise<(Record<string, unknown> & { contractAddress?: Address }) | null> {
  const { chainId, safe, status } = proposal
  if (status.step === 'replaced') throw replaced()
  if (status.step === 'spent') throw spent()
  if (status.step !== 'executed' && status.step !== 'failed') return null
  const receipt = await nodeOf(engine, chainId).request('eth_getTransactionReceipt', [status.hash])
  if (!isRecord(receipt)) return null
  const { data: logs, error } = z.array(logSchema).safeParse(receipt.logs)
  if (!logs) throw failure('bad-reply', "The node's receipt cannot be read.", { cause: error })
  const span = sameAddress(asText(receipt.to), safe) ? [] : spanOfExecution(logs, proposal)
  const creation = logs
    .slice(...span)
    .find((log) => log.topics[0] === creationTopic && sameAddress(log.address, safe))
  return {
    ...receipt,
    status: status.step === 'executed' ? '0x1' : '0x0',
    ...(asText(asked).toLowerCase() === proposal.hash && { logs: [receipt.logs].flat().slice(...span) }),
    ...(creation && { contractAddress: addressInWord(creation.topics[1] ?? creation.data) }),
  }
}

/** The Safe's account nonce at a deployment. Later ones in the same block have raised it since. */
async function creationNonce(engine: Engine, proposal: TransactionProposal): Promise<bigint> {
  const { chainId, safe, status } = proposal
  const node = nodeOf(engine, chainId)
  if (status.step !== 'executed') return getTransactionCount(node, safe)
  const [count, receipt] = await Promise.all([
    getTransactionCount(node, safe, status.block),
    receiptOf(engine, proposal),
  ])
  for (let nonce = count - 1n; nonce > 0n && count - nonce <= limits.calls; nonce--)
    if (getContractAddress({ from: safe, nonce }) === receipt?.contractAddress) return nonce
  return count - 1n
}

/**
 * Clients work out a new contract's address from the sender and nonce of its transaction. Those of the
 * executing owner would give an address where there is nothing, so a deployment is told as the Safe's own.
 */
async function asDeployment(engine: Engine, proposal: TransactionProposal): Promise<object | undefined> {
  const { chainId, safe, payload } = proposal
  const action = decodeCall(payload.transaction, safe, safeOf(engine, { chainId, safe }).state.libraries)
  if (!isOwnDeployment(action)) return undefined
  return {
    from: safe,
    to: null,
    nonce: numberToHex(await creationNonce(engine, proposal)),
    input: action.code,
    value: numberToHex(action.value),
  }
}

/** Clients insist on the hash that they asked for, and on every field of a real transaction. */
export async function transactionOf(
  engine: Engine,
  proposal: TransactionProposal,
  asked: unknown,
): Promise<unknown> {
  const { chainId, safe, hash, status, payload } = proposal
  const isOwnHash = asText(asked).toLowerCase() === hash
  const [real, deployment] = await Promise.all([
    'hash' in status ? nodeOf(engine, chainId).request('eth_getTransactionByHash', [status.hash]) : null,
    asDeployment(engine, proposal),
  ])
  if (isRecord(real) && (!isOwnHash || status.step !== 'sent'))
    return { ...real, ...deployment, ...(isOwnHash && { hash }) }
  if (!isOwnHash) return null
  const { to, value, data } = payload.transaction
  const unmined = { blockHash: null, blockNumber: null, transactionIndex: null }
  const unsigned = { gas: '0x0', gasPrice: '0x0', type: '0x0', v: '0x1b', r: '0x0', s: '0x0' }
  // No account reaches this nonce, so no client goes looking for a replacement of it.
  return {
    ...unmined,
    ...unsigned,
    hash,
    chainId: numberToHex(chainId),
    from: safe,
    to,
    value: numberToHex(value),
    input: data,
    nonce: '0x7fffffff',
    ...deployment,
  }
}
