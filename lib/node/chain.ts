// Plain questions for a node, with their replies parsed.
import { type Address, type Hex, numberToHex } from 'viem'
import * as z from 'zod/mini'
import { address, hash, hex, orElse, parse, smallUint, uint } from '../core/schemas'
import type { Node } from './node'

export const logSchema = z.object({ address, topics: z.array(hash), data: hex })

const minedLogSchema = z.extend(logSchema, {
  blockNumber: uint,
  blockHash: hash,
  transactionHash: hash,
  logIndex: smallUint,
})

const receiptSchema = z.object({
  transactionHash: hash,
  blockNumber: uint,
  status: z.pipe(
    z.literal(['0x0', '0x1', 0, 1, 'success', 'reverted']),
    z.transform((status) => (status === 'success' || Number(status) === 1 ? 'success' : 'reverted')),
  ),
  logs: z.array(logSchema),
})

const transactionSchema = z.object({
  hash,
  from: address,
  to: orElse(address, undefined),
  value: uint,
  input: hex,
  nonce: uint,
})

const blockSchema = z.object({
  number: uint,
  hash,
  timestamp: smallUint,
  gasLimit: uint,
  baseFeePerGas: orElse(uint, undefined),
})

export type MinedLog = z.infer<typeof minedLogSchema>
export type Receipt = z.infer<typeof receiptSchema>
export type ChainTransaction = z.infer<typeof transactionSchema>
export type LogFilter = { address?: Address | Address[]; topics: (Hex | Hex[] | null)[] }
export type CallRequest = { from?: Address; to?: Address; data?: Hex; value?: Hex }

export async function ask<T>(
  node: Node,
  schema: z.ZodMiniType<T>,
  method: string,
  ...params: unknown[]
): Promise<T> {
  return parse(schema, await node.request(method, params), `The node's reply to ${method}`)
}

const tag = (block: bigint | undefined): string => (block === undefined ? 'latest' : numberToHex(block))

export const getBlockNumber = (node: Node): Promise<bigint> => ask(node, uint, 'eth_blockNumber')
export const getBlock = (node: Node, block?: bigint): Promise<z.infer<typeof blockSchema>> =>
  ask(node, blockSchema, 'eth_getBlockByNumber', tag(block), false)
export const getReceipt = (node: Node, of: Hex): Promise<Receipt | null> =>
  ask(node, z.nullable(receiptSchema), 'eth_getTransactionReceipt', of)
export const getTransaction = (node: Node, of: Hex): Promise<ChainTransaction | null> =>
  ask(node, z.nullable(transactionSchema), 'eth_getTransactionByHash', of)
export const getTransactionCount = (node: Node, of: Address, block?: bigint): Promise<bigint> =>
  ask(node, uint, 'eth_getTransactionCount', of, tag(block))
export const ethCall = (node: Node, request: CallRequest): Promise<Hex> =>
  ask(node, hex, 'eth_call', request, 'latest')
export const estimateGas = (node: Node, request: CallRequest): Promise<bigint> =>
  ask(node, uint, 'eth_estimateGas', request)

export async function getBlockTransactions(node: Node, block: bigint): Promise<ChainTransaction[]> {
  const { transactions } = await ask(
    node,
    z.object({ transactions: z.array(z.unknown()) }),
    'eth_getBlockByNumber',
    tag(block),
    true,
  )
  // Rollups add system transactions of shapes of their own.
  return transactions.flatMap((entry) => transactionSchema.safeParse(entry).data ?? [])
}

export const getLogs = (node: Node, filter: LogFilter, from: bigint, to: bigint): Promise<MinedLog[]> =>
  ask(node, z.array(minedLogSchema), 'eth_getLogs', { ...filter, fromBlock: tag(from), toBlock: tag(to) })
