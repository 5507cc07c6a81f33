import {
  type Address,
  decodeFunctionResult,
  encodeAbiParameters,
  encodeFunctionData,
  type Hex,
  keccak256,
  numberToHex,
  parseAbi,
} from 'viem'
import * as z from 'zod/mini'
import { hex, orElse, smallUint } from '../core/schemas'
import { slots } from '../safe/abi'
import { decodeCall } from '../safe/decode'
import { hashesOf } from '../safe/hashes'
import { ownershipAfter } from '../safe/settings'
import { approval, pack } from '../safe/signatures'
import type { SafeDomain, SafeState } from '../safe/state'
import { type Call, encodeExecution, type SafeTransaction } from '../safe/transactions'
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

const modulesSlot = 1n
const asModuleAbi = parseAbi([
  'function execTransactionFromModuleReturnData(address to, uint256 value, bytes data, uint8 operation) returns (bool, bytes)',
])

/** Has the Safe make each call for `module`, since only that way tells what a call returned. */
export const moduleBlock = (safe: Address, module: Address, calls: readonly Call[]): SimulatedBlock => ({
  stateOverrides: { [safe]: { stateDiff: { [entrySlot(module, word(modulesSlot))]: word(1n) } } },
  calls: calls.map(({ to, value, data, operation }) => ({
    from: module,
    to: safe,
    data: encodeFunctionData({ abi: asModuleAbi, args: [to, value, data, operation] }),
  })),
})

/** Nothing if the Safe did not make the call: 1.0.0 lacks the function, and a module guard may refuse. */
export const resultForModule = ({
  status,
  returnData,
}: SimulatedCall): readonly [boolean, Hex] | undefined =>
  status === 1 && returnData !== '0x'
    ? decodeFunctionResult({ abi: asModuleAbi, data: returnData })
    : undefined

/** Runs the blocks in order on the node's state, and returns each one's results. `logsCoin` logs the coin's transfers as a token's. */
export async function simulateBlocks(
  node: Node,
  blocks: readonly SimulatedBlock[],
  { logsCoin = false } = {},
): Promise<SimulatedCall[][]> {
  const results = await ask(
    node,
    z.array(z.object({ calls: z.array(resultSchema) })).check(z.length(blocks.length)),
    'eth_simulateV1',
    { blockStateCalls: blocks, ...(logsCoin && { traceTransfers: true }) },
    blockTagOf(node),
  )
  return results.map(({ calls }) => calls)
}
