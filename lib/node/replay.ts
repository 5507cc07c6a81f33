// The state after some calls of a Safe, asked of any node in one `eth_call`. Nothing is kept between two questions.
import {
  type Address,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  numberToHex,
  parseAbi,
  zeroHash,
} from 'viem'
import { failure, isKind } from '../core/errors'
import { asRecord } from '../core/json'
import { hex } from '../core/schemas'
import { slots } from '../safe/abi'
import type { Call } from '../safe/transactions'
import type { Node } from './node'
import { replayCode } from './replay.generated'
import { moduleBlock, type SimulatedBlock, type SimulatedCall, simulateBlocks } from './simulate'

const abi = parseAbi([
  'struct Call { address to; uint256 value; bytes data; uint8 operation; }',
  'function replay(address safe, Call[] calls, uint8 question, Call about) returns (uint256, bytes, bool, bytes, uint256)',
])

/** In the order of the contract's own list. */
const questions = ['safe-calls', 'self-calls', 'creation', 'balance', 'code'] as const

/** No key and no contract has this address. */
const replayer: Address = '0x5ec0000000000000000000000000000000005ec0'

type Log = SimulatedCall['logs'][number]

export type Question = {
  kind: (typeof questions)[number]
  about: Call
  /** Who calls, for 'self-calls'. */
  from?: Address
  /** As a site gave them to `eth_call`. */
  block?: unknown
  overrides?: unknown
}

export type Replayed = {
  /** The first of the calls that fails. */
  failure?: { index: number; reason: Hex }
  succeeded: boolean
  answer: Hex
  gasUsed: bigint
}

/** A module guard would judge calls that the owners will in truth sign. */
function asModule(safe: Address, module: Address, calls: readonly Call[] = []): SimulatedBlock {
  const block = moduleBlock(safe, module, calls)
  const stateDiff = { ...block.stateOverrides[safe]?.stateDiff, [numberToHex(slots.moduleGuard)]: zeroHash }
  return { ...block, stateOverrides: { [safe]: { stateDiff } } }
}

/** A node refuses an address that stands twice, in whatever letter case. */
function withOverrides(theirs: unknown, ours: SimulatedBlock['stateOverrides']): object {
  const merged: Record<string, Record<string, unknown>> = {}
  for (const [address, account] of [...Object.entries(asRecord(theirs)), ...Object.entries(ours)]) {
    const [known, given] = [asRecord(merged[address.toLowerCase()]), asRecord(account)]
    const both =
      known.stateDiff && given.stateDiff ? { stateDiff: { ...known.stateDiff, ...given.stateDiff } } : {}
    merged[address.toLowerCase()] = { ...known, ...given, ...both }
  }
  return merged
}

export async function replay(
  node: Node,
  safe: Address,
  calls: readonly Call[],
  question: Question,
): Promise<Replayed> {
  const { kind, about, from = replayer, block = 'latest' } = question
  const data = encodeFunctionData({ abi, args: [safe, calls, questions.indexOf(kind), about] })
  const overrides = withOverrides(question.overrides, {
    ...asModule(safe, from).stateOverrides,
    [from]: { code: replayCode },
  })
  const reply =
    hex.safeParse(await node.request('eth_call', [{ to: from, data }, block, overrides])).data ?? '0x'
  if (reply === '0x') throw failure('unsupported', 'The node ignores state overrides.')
  const [failed, reason, succeeded, answer, gasUsed] = decodeFunctionResult({ abi, data: reply })
  return {
    failure: failed > 0n ? { index: Number(failed) - 1, reason } : undefined,
    succeeded,
    answer,
    gasUsed,
  }
}

/** The events of `calls`, made after `earlier`. There are none on a node without `eth_simulateV1`. */
export async function logsOfReplay(
  node: Node,
  safe: Address,
  earlier: readonly Call[],
  calls: readonly Call[],
): Promise<Log[]> {
  const [results = []] = await simulateBlocks(node, [asModule(safe, replayer, [...earlier, ...calls])]).catch(
    (error: unknown) =>
      isKind(error, 'node-refused', 'bad-reply', 'node-unreachable') ? [] : Promise.reject(error),
  )
  const module = replayer.slice(2)
  // The Safe tells of its module, which the real batch will not have.
  const isAboutModule = ({ address, topics, data }: Log): boolean =>
    address === safe && (topics[1] ?? data.slice(0, 66)).endsWith(module)
  return results.slice(earlier.length).flatMap(({ logs }) => logs.filter((log) => !isAboutModule(log)))
}
