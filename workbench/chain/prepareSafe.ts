import type { Address } from 'viem'
import { parseAddress } from '../../lib/core/addresses'
import type { Node } from '../../lib/node/node'
import { readSafe } from '../../lib/node/readSafe'
import type { ChainOptions } from './chainOptions'
import { makeSafe } from './makeSafe'

export type PreparedSafe = { safe: Address; owners: Address[]; threshold: number }

/** The Safe that was named, or else a new one. */
export async function prepareSafe(node: Node, options: ChainOptions): Promise<PreparedSafe> {
  const safe = options.safe
    ? parseAddress(options.safe)
    : await makeSafe(node, options.safeVersion ?? '1.5.0')
  const sighting = await readSafe(node, safe)
  if (sighting.found !== 'safe') throw new Error(`${safe} cannot be rehearsed. ${sighting.reason}`)
  return { safe, owners: sighting.state.owners, threshold: sighting.state.threshold }
}
