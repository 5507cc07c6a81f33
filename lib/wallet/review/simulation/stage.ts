import type { Address } from 'viem'
import { failure, isKind } from '../../../core/errors'
import { callBlocks } from '../../../node/callBlocks'
import { decodeReads, encodeReads, type Read } from '../../../node/lens'
import type { Node } from '../../../node/node'
import { type SimulatedBlock, type SimulatedCall, simulateBlocks } from '../../../node/simulate'

const probeAddress = '0x0000000000000000000000000000736861726473'

/** Makes the calls that no real account makes. */
export const stranger = '0x0000000000000000000000000000736861726474'

/** A node that runs blocks of calls, by `eth_simulateV1` if it has that, and else with no logs. */
export type Stage = {
  node: Node
  hasLogs: boolean
  /** With no logs, `sender` makes every call. */
  run(blocks: readonly SimulatedBlock[], sender: Address): Promise<SimulatedCall[][]>
}

/** Does `work` in the better way first. Only an answer shows that the node lacks it: silence and a rate limit do not. */
export function onStage<T>(node: Node, work: (stage: Stage) => Promise<T>): Promise<T> {
  const withLogs: Stage = {
    node,
    hasLogs: true,
    run: (blocks) => simulateBlocks(node, blocks, { logsCoin: true }),
  }
  const without: Stage = { node, hasLogs: false, run: (blocks, sender) => callBlocks(node, blocks, sender) }
  return work(withLogs).catch((error: unknown) =>
    isKind(error, 'node-refused', 'bad-reply') ? work(without) : Promise.reject(error),
  )
}

/** What is simulated: `own`, on top of `earlier`. */
export type Scenario = { earlier: SimulatedBlock[]; own: SimulatedBlock; sender: Address }

export type Measured = {
  earlier: SimulatedCall[]
  own: SimulatedCall[]
  before: readonly unknown[]
  after: readonly unknown[]
}

/** Runs the scenario, with `reads` made just before and just after its own calls. */
export async function measure(
  { node, run }: Stage,
  { earlier, own, sender }: Scenario,
  reads: Read<unknown>[],
): Promise<Measured> {
  // Not every node simulates a creation, so the lens's code is put at an unused address and called there.
  const probe = { to: probeAddress } as const
  const stateOverrides = { ...own.stateOverrides, [probeAddress]: { code: encodeReads(reads) } }
  const results = await run([...earlier, { stateOverrides, calls: [probe, ...own.calls, probe] }], sender)
  const last = results.at(-1) ?? []
  if (last.length !== own.calls.length + 2) throw failure('bad-reply', "The node's simulation is incomplete.")
  const answersOf = (call: SimulatedCall | undefined): readonly unknown[] =>
    decodeReads(node.chainId, reads, call?.returnData).answers
  return {
    earlier: results.slice(0, -1).flat(),
    own: last.slice(1, -1),
    before: answersOf(last[0]),
    after: answersOf(last.at(-1)),
  }
}
