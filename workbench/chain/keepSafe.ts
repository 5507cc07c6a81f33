import type { Address } from 'viem'
import { second } from '../../lib/core/constants'
import { isKind, messageOf } from '../../lib/core/errors'
import { sleep } from '../../lib/core/time'
import { getCode } from '../../lib/node/chain'
import type { Node } from '../../lib/node/node'
import type { ChainOptions } from './chainOptions'
import { prepareSafe } from './prepareSafe'

type Keeping = { safe: Address; options: ChainOptions; signal: AbortSignal; tell(line: string): void }

/** Makes the Safe again whenever a restart or a revert of the node has taken it away. Each trouble is told once. */
export async function keepSafe(node: Node, { safe, options, signal, tell }: Keeping): Promise<void> {
  for (let told: string | undefined; !signal.aborted; await sleep(second)) {
    try {
      if ((await getCode(node, safe)) === '0x') {
        await prepareSafe(node, options)
        tell('The node had lost the Safe, so it was made again.')
      }
      told = undefined
    } catch (error) {
      // The extension's own words send the user to its options, where nothing is wrong.
      const trouble = isKind(error, 'node-unreachable')
        ? `Chain ${node.chainId} no longer answers at the node's address. Start it again, and Shards will go on.`
        : messageOf(error)
      if (trouble !== told && !signal.aborted) tell(trouble)
      told = trouble
    }
  }
}
