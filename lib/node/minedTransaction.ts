import { type Address, getAddress, type Hex } from 'viem'
import * as z from 'zod/mini'
import { isKind } from '../core/errors'
import { orElse, smallUint, uint } from '../core/schemas'
import type { MinedTransaction } from '../domain/books/entriesOf'
import type { Movement } from '../domain/books/ledger'
import { ask, getBlock, getTransaction, logSchema, receiptSchema } from './chain'
import type { Node } from './node'

const fullReceiptSchema = z.extend(receiptSchema, {
  transactionIndex: smallUint,
  gasUsed: uint,
  effectiveGasPrice: orElse(uint, 0n),
  /** What a chain of the OP stack charges on top, for its data on Ethereum. */
  l1Fee: orElse(uint, 0n),
  logs: z.array(z.extend(logSchema, { blockTimestamp: orElse(smallUint, undefined) })),
})

/** Nothing if the node does not have it: many keep the transactions of the last year alone. */
export async function readMinedTransaction(node: Node, hash: Hex): Promise<MinedTransaction | undefined> {
  const [receipt, transaction] = await Promise.all([
    ask(node, z.nullable(fullReceiptSchema), 'eth_getTransactionReceipt', hash),
    getTransaction(node, hash),
  ])
  if (!receipt || !transaction) return undefined
  const { blockNumber: block, logs, gasUsed, effectiveGasPrice, l1Fee } = receipt
  const seconds = logs[0]?.blockTimestamp || (await getBlock(node, block)).timestamp
  return {
    ...transaction,
    succeeded: receipt.status === 'success',
    block,
    index: receipt.transactionIndex,
    timestamp: seconds * 1000,
    fee: gasUsed * effectiveGasPrice + l1Fee,
    logs,
  }
}

type Frame = {
  type: string
  from: string
  to?: string
  value: bigint
  error?: string
  calls: readonly Frame[]
}

const frameSchema: z.ZodMiniType<Frame> = z.object({
  type: z.string(),
  from: z.string(),
  to: orElse(z.string(), undefined),
  value: orElse(uint, 0n),
  error: orElse(z.string(), undefined),
  get calls() {
    return orElse(z.array(frameSchema), [] as readonly Frame[])
  },
})

function coinMovedIn({ type, from, to, value, error, calls }: Frame): Movement[] {
  if (error) return []
  const pays = to && value > 0n && !['DELEGATECALL', 'CALLCODE'].includes(type.toUpperCase())
  return [
    ...(pays ? [{ from: getAddress(from), to: getAddress(to), amount: value }] : []),
    ...calls.flatMap(coinMovedIn),
  ]
}

/** The network's own token as it left and reached `account`. Nothing if the node does not trace, as few public ones do. */
export const traceCoin = (node: Node, hash: Hex, account: Address): Promise<Movement[] | undefined> =>
  ask(node, frameSchema, 'debug_traceTransaction', hash, { tracer: 'callTracer' }).then(
    (frame) => coinMovedIn(frame).filter(({ from, to }) => from === account || to === account),
    (error: unknown) => (isKind(error, 'node-refused', 'bad-reply') ? undefined : Promise.reject(error)),
  )
