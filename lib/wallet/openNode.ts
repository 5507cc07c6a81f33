import type { Chain } from '../core/chains'
import { rpcPolicy } from '../core/constants'
import { nodeFaultId } from '../domain/nodeFaults'
import { createNode, type Node } from '../node/node'
import type { Store } from '../storage/store'

/** A chain's node, which leaves word for the screens of each URL that it has to pass over. */
export function openNode({ problems }: Store, chain: Chain, urls: readonly string[]): Node {
  function onFault(index: number, message: string | undefined): void {
    const id = nodeFaultId(chain.id, urls, index)
    // Full storage is reported by the writes that matter, and must not fail a read.
    void (message ? problems.put({ id, message }) : problems.remove(id)).catch(() => {})
  }
  return createNode(chain, urls, rpcPolicy, { checksChain: true, onFault })
}
