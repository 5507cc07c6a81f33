// Plain questions for a node. viem trusts a reply's shape, so each is parsed here.

import { type Address, type Client, type Hex, numberToHex } from 'viem'
import * as actions from 'viem/actions'
import * as z from 'zod/mini'
import { parseReply } from '../core/replies'
import { address, hash, hex, orElse, smallUint, uint } from '../core/schemas'
import type { Node } from './node'
import { runAction } from './runAction'
import { blockTagOf, send } from './send'

export const logSchema = z.object({ address, topics: z.array(hash), data: hex })

const minedLogSchema = z.extend(logSchema, {
  blockNumber: uint,
  blockHash: hash,
  transactionHash: hash,
  logIndex: smallUint,
})

export const receiptSchema = z.object({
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
export type CallRequest = { from?: Address; to?: Address; data?: Hex; value?: Hex; gas?: Hex }

export async function ask<T>(
  node: Node,
  schema: z.ZodMiniType<T>,
  method: string,
  ...params: unknown[]
): Promise<T> {
  return parseReply(schema, await send(node, method, params), `The node's reply to ${method}`)
}

async function act<T>(
  node: Node,
  schema: z.ZodMiniType<T>,
  action: (client: Client) => Promise<unknown>,
): Promise<T> {
  return parseReply(schema, await runAction(node, action), "The node's reply")
}

export const getBlock = (
  node: Node,
  blockNumber: bigint | undefined = node.block,
): Promise<z.infer<typeof blockSchema>> =>
  act(node, blockSchema, (client) => actions.getBlock(client, { blockNumber }))
export const getTransactionCount = (
  node: Node,
  of: Address,
  blockNumber: bigint | undefined = node.block,
): Promise<bigint> =>
  act(node, uint, (client) => actions.getTransactionCount(client, { address: of, blockNumber }))
/** Whether the node has a transaction from this account that is not mined yet. */
export async function hasPending(node: Node, of: Address): Promise<boolean> {
  const pending = await ask(node, uint, 'eth_getTransactionCount', of, 'pending')
  return pending > (await getTransactionCount(node, of))
}
export const getStorageAt = (node: Node, of: Address, slot: bigint): Promise<Hex> =>
  act(node, hex, (client) =>
    actions.getStorageAt(client, { address: of, slot: numberToHex(slot), blockNumber: node.block }),
  )

// viem's actions do not fit these: they take no raw topics, throw for what is not mined yet, or bring a whole wallet client.
export const getReceipt = (node: Node, of: Hex): Promise<Receipt | null> =>
  ask(node, z.nullable(receiptSchema), 'eth_getTransactionReceipt', of)
export const getTransaction = (node: Node, of: Hex): Promise<ChainTransaction | null> =>
  ask(node, z.nullable(transactionSchema), 'eth_getTransactionByHash', of)
export const getCode = (node: Node, of: Address): Promise<Hex> =>
  ask(node, hex, 'eth_getCode', of, blockTagOf(node))
export const ethCall = (node: Node, request: CallRequest): Promise<Hex> =>
  ask(node, hex, 'eth_call', request, blockTagOf(node))
export const estimateGas = (node: Node, request: CallRequest): Promise<bigint> =>
  ask(node, uint, 'eth_estimateGas', request, ...(node.block === undefined ? [] : [blockTagOf(node)]))

export async function getBlockTransactions(node: Node, block: bigint): Promise<ChainTransaction[]> {
  const { transactions } = await ask(
    node,
    z.object({ transactions: z.array(z.unknown()) }),
    'eth_getBlockByNumber',
    numberToHex(block),
    true,
  )
  // Rollups add system transactions of shapes of their own.
  return transactions.flatMap((entry) => transactionSchema.safeParse(entry).data ?? [])
}

export const getLogs = (node: Node, filter: LogFilter, from: bigint, to: bigint): Promise<MinedLog[]> =>
  ask(node, z.array(minedLogSchema), 'eth_getLogs', {
    ...filter,
    fromBlock: numberToHex(from),
    toBlock: numberToHex(to),
  })
