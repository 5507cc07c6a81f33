import { type Chain, nodeUrls } from '../core/chains'
import type { Row } from './tables'

/** The id in `problems` of what is wrong with one of a chain's nodes. It names no path, where a key may be. */
export const nodeFaultId = (chainId: number, urls: readonly string[], index: number): string =>
  `node-fault:${chainId}:${index}:${new URL(urls[index] as string).host}`

/** What is wrong with the nodes that the chain has now, each naming its host. */
export function nodeFaultsOf(chain: Chain, nodeKey: string, problems: readonly Row<'problems'>[]): string[] {
  const ids = nodeUrls(chain, nodeKey).map((_, index, urls) => nodeFaultId(chain.id, urls, index))
  return problems.filter(({ id }) => ids.includes(id)).map(({ message }) => message)
}
