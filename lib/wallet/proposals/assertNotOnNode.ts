import type { Address, Hex } from 'viem'
import { failure } from '../../core/errors'
import { getTransaction, hasPending } from '../../node/chain'
import { type Engine, nodeOf } from '../engine'
import { latestHashOf } from '../transactions/trackTransaction'

/** Throws if the node has the transaction or, where its hash is unknown, any of its sender's that waits. */
export async function assertNotOnNode(
  engine: Engine,
  { chainId, hash, from }: { chainId: number; hash?: Hex; from?: Address },
): Promise<void> {
  const node = nodeOf(engine, chainId)
  if (hash) {
    if (await getTransaction(node, latestHashOf(engine, { chainId, hash })))
      throw failure(
        'not-possible',
        'The node has this transaction, so it can still be mined. To stop it, cancel it.',
      )
  } else if (from && (await hasPending(node, from)))
    throw failure(
      'not-possible',
      'The node has a transaction from that account which is not mined yet. It may be this one, so wait for it.',
    )
}
