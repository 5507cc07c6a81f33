import { parseAddress } from '../../lib/core/addresses'
import { nodeUrl } from '../../lib/core/schemas'
import { type InstallableVersion, installableVersions } from './installSafe'

export type ChainOptions = {
  /** Your own anvil or Hardhat node. Without it, Shards starts an anvil. */
  node?: string
  /** A node of the chain that Shards' anvil is to copy. */
  fork?: string
  /** A Safe that is on that chain already. Without it, Shards makes one. */
  safe?: string
  /** The version of the Safe that Shards makes. */
  safeVersion?: InstallableVersion
  /** The port of the anvil that Shards starts. */
  port?: number
}

/** `nameOf` spells an option as its user wrote it. A URL is never repeated, since it may hold a key. */
export function assertChainOptions(
  options: ChainOptions,
  nameOf: (option: keyof ChainOptions) => string,
): void {
  const { node, fork, safe, safeVersion, port } = options
  for (const option of ['node', 'fork'] as const)
    if (options[option] !== undefined && !nodeUrl.safeParse(options[option]).success)
      throw new Error(`${nameOf(option)} takes an http, https, ws or wss URL.`)
  for (const [one, other] of [
    ['node', 'fork'],
    ['node', 'port'],
    ['safe', 'safeVersion'],
  ] as const)
    if (options[one] !== undefined && options[other] !== undefined)
      throw new Error(`Give either ${nameOf(one)} or ${nameOf(other)}.`)
  if (safe !== undefined) parseAddress(safe)
  if (safe && !node && !fork)
    throw new Error(
      `${nameOf('safe')} needs ${nameOf('fork')} or ${nameOf('node')}, to say which chain the Safe is on.`,
    )
  if (safeVersion !== undefined && !installableVersions.includes(safeVersion))
    throw new Error(`${nameOf('safeVersion')} takes one of ${installableVersions.join(', ')}.`)
  if (port !== undefined && !(Number.isInteger(port) && port >= 1 && port <= 65_535))
    throw new Error(`${nameOf('port')} takes a number from 1 to 65535.`)
}
