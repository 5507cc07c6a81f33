import { type Address, encodeAbiParameters, type Hex, keccak256, numberToHex } from 'viem'
import * as z from 'zod/mini'
import { hex, orElse, smallUint } from '../core/schemas'
import { slots } from '../safe/abi'
import { decodeCall } from '../safe/decode'
import { hashesOf } from '../safe/hashes'
import { ownershipAfter } from '../safe/settings'
import { approval, pack } from '../safe/signatures'
import type { SafeDomain, SafeState } from '../safe/state'
import { encodeExecution, type SafeTransaction } from '../safe/transactions'
import { ask, type CallRequest, logSchema } from './chain'
import type { Node } from './node'
import { blockTagOf } from './send'

export type SimulatedBlock = {
  stateOverrides: Record<Address, { stateDiff?: Record<Hex, Hex>; code?: Hex }>
  calls: CallRequest[]
}

const resultSchema = z.object({
  status: smallUint,
  returnData: orElse(hex, '0x'),
  logs: orElse(z.array(logSchema), []),
  error: orElse(z.object({ data: z.catch(z.optional(hex), undefined) }), undefined),
})

export type SimulatedCall = z.infer<typeof resultSchema>

const approvedHashesSlot = 8n
const word = (value: bigint): Hex => numberToHex(value, { size: 32 })
const entrySlot = (key: Hex, slot: Hex): Hex =>
  keccak256(encodeAbiParameters([{ type: 'uint256' }, { type: 'bytes32' }], [BigInt(key), slot]))

/**
 * One block for each transaction, as if every owner had approved its hash. The threshold is left as it is,
 * so that a change to it shows.
 */
export function executionBlocks(
  domain: SafeDomain,
  state: SafeState,
  transactions: readonly SafeTransaction[],
): SimulatedBlock[] {
  let { owners, threshold }: { owners: readonly Address[]; threshold: number } = state
  return transactions.map((transaction) => {
    const { hash } = hashesOf({ ...domain, payload: { kind: 'transaction', transaction } })
    const approvals = owners.map((owner) => [
      entrySlot(hash, entrySlot(owner, word(approvedHashesSlot))),
      word(1n),
    ])
    const block = {
      stateOverrides: {
        [domain.safe]: {
          stateDiff: { ...Object.fromEntries(approvals), [word(slots.nonce)]: word(transaction.nonce) },
        },
      },
      calls: [
        { from: owners[0], to: domain.safe, data: encodeExecution(transaction, pack(owners.map(approval))) },
      ],
    }
    ;({ owners, threshold } = ownershipAfter(domain.safe, { owners, threshold }, [
      decodeCall(transaction, domain.safe, state.libraries),
    ]))
    return block
  })
}

/** Runs the blocks in order on the node's state, and returns each one's results. */
export async function simulateBlocks(
  node: Node,
  blocks: readonly SimulatedBlock[],
): Promise<SimulatedCall[][]> {
  const results = await ask(
    node,
    z.array(z.object({ calls: z.array(resultSchema) })).check(z.length(blocks.length)),
    'eth_simulateV1',
    { blockStateCalls: blocks },
    blockTagOf(node),
  )
  return results.map(({ calls }) => calls)
}
