import { isRecord, lookUp } from '../../core/json'
import type { AddedSafe } from '../../domain/safes'
import { type Engine, nodeOf } from '../engine'
import { activeRecording } from '../recording/activeRecording'
import { readRecorded } from '../recording/readRecorded'
import { findProposal, receiptOf, transactionOf } from './lookUpTransaction'

const required = undefined

/** The methods that dapps and apps may pass to the node, each with the defaults of its parameters. */
const defaults: Record<string, unknown[]> = {
  eth_blobBaseFee: [],
  eth_blockNumber: [],
  eth_call: [required, 'latest'],
  eth_createAccessList: [required, 'latest'],
  eth_estimateGas: [],
  eth_feeHistory: [],
  eth_gasPrice: [],
  eth_getBalance: [required, 'latest'],
  eth_getBlockByHash: [required, false],
  eth_getBlockByNumber: ['latest', false],
  eth_getBlockReceipts: ['latest'],
  eth_getBlockTransactionCountByHash: [],
  eth_getBlockTransactionCountByNumber: ['latest'],
  eth_getCode: [required, 'latest'],
  eth_getFilterChanges: [],
  eth_getFilterLogs: [],
  eth_getLogs: [],
  eth_getProof: [required, required, 'latest'],
  eth_getStorageAt: [required, required, 'latest'],
  eth_getTransactionByBlockHashAndIndex: [],
  eth_getTransactionByBlockNumberAndIndex: [],
  eth_getTransactionByHash: [],
  eth_getTransactionCount: [required, 'latest'],
  eth_getTransactionReceipt: [],
  eth_maxPriorityFeePerGas: [],
  eth_newBlockFilter: [],
  eth_newFilter: [],
  eth_newPendingTransactionFilter: [],
  eth_simulateV1: [required, 'latest'],
  eth_syncing: [],
  eth_uninstallFilter: [],
}

export const readMethods: readonly string[] = Object.keys(defaults)

export type NodeRead = {
  chainId: number
  safe: AddedSafe | undefined
  method: string
  params: unknown[]
  origin?: string
}

/** A Safe pays no gas, so a fee in the request would only make the node check a balance that is not needed. */
function asSafe(
  {
    gasPrice: _price,
    maxFeePerGas: _cap,
    maxPriorityFeePerGas: _tip,
    nonce: _nonce,
    type: _type,
    ...call
  }: Record<string, unknown>,
  safe: AddedSafe,
): unknown {
  return { ...call, from: call.from ?? safe.safe }
}

export async function readNode(
  engine: Engine,
  { chainId, safe, method, params, origin }: NodeRead,
): Promise<unknown> {
  const recording = activeRecording(engine, origin)
  const recorded =
    safe && recording?.safe === safe.id && readRecorded(engine, recording, safe, { method, params })
  if (recorded) return recorded
  const isLookUp = method === 'eth_getTransactionReceipt' || method === 'eth_getTransactionByHash'
  const proposal = isLookUp ? await findProposal(engine, chainId, params[0], { origin, safe }) : undefined
  if (proposal)
    return method === 'eth_getTransactionReceipt'
      ? receiptOf(engine, proposal, params[0])
      : transactionOf(engine, proposal, params[0])
  const fallback = lookUp(defaults, method) ?? []
  const filled: unknown[] = Array.from(
    { length: Math.max(params.length, fallback.length) },
    (_, index) => params[index] ?? fallback[index] ?? null,
  )
  while (filled.at(-1) === null) filled.pop()
  const [first] = filled
  if (safe && (method === 'eth_call' || method === 'eth_estimateGas') && isRecord(first))
    filled[0] = asSafe(first, safe)
  return nodeOf(engine, chainId).request(method, filled)
}
