// What `eth_simulateV1` does, less the logs, in one `eth_call` with state overrides.
import { type Address, decodeFunctionResult, encodeFunctionData, parseAbi, zeroAddress } from 'viem'
import { failure } from '../core/errors'
import { hex } from '../core/schemas'
import { ask } from './chain'
import type { Node } from './node'
import { runnerCode } from './runner.generated'
import { blockTagOf } from './send'
import type { SimulatedBlock, SimulatedCall } from './simulate'

const abi = parseAbi([
  'function run((address target, uint256 value, bytes data)[] steps) returns ((bool succeeded, bytes returned)[])',
])

/** All overrides hold from the start, so for a slot that several blocks set, the first one's value stands. */
export function mergedOverrides(blocks: readonly SimulatedBlock[]): SimulatedBlock['stateOverrides'] {
  const merged: SimulatedBlock['stateOverrides'] = {}
  for (const { stateOverrides } of blocks)
    for (const [address, { stateDiff, code }] of Object.entries(stateOverrides)) {
      const known = merged[address as Address]
      merged[address as Address] = code ? { code } : { stateDiff: { ...stateDiff, ...known?.stateDiff } }
    }
  return merged
}

/** Every call is made by `sender`, whose code is replaced for the purpose. */
export async function callBlocks(
  node: Node,
  blocks: readonly SimulatedBlock[],
  sender: Address,
): Promise<SimulatedCall[][]> {
  const steps = blocks.flatMap(({ calls }) =>
    calls.map(({ to = zeroAddress, value = '0x0', data = '0x' }) => ({
      target: to,
      value: BigInt(value),
      data,
    })),
  )
  const request = {
    from: blocks[0]?.calls.find(({ from }) => from !== sender)?.from,
    to: sender,
    data: encodeFunctionData({ abi, args: [steps] }),
  }
  const overrides = { ...mergedOverrides(blocks), [sender]: { code: runnerCode } }
  const data = await ask(node, hex, 'eth_call', request, blockTagOf(node), overrides)
  if (data === '0x') throw failure('bad-reply', 'The node ignores state overrides.')
  const results = decodeFunctionResult({ abi, data }).map(({ succeeded, returned }) => ({
    status: Number(succeeded),
    returnData: returned,
    logs: [],
    error: undefined,
  }))
  return blocks.map(({ calls }) => results.splice(0, calls.length))
}
