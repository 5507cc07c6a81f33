import { getAddress, type Hex, keccak256, stringToHex } from 'viem'
import { second } from '../../core/constants'
import { isKind } from '../../core/errors'
import type { Tracked } from '../../domain/signers'
import {
  type ChainTransaction,
  getBlock,
  getBlockTransactions,
  getReceipt,
  getTransaction,
  getTransactionCount,
} from '../../node/chain'
import { getFeeCap } from '../../node/fees'
import type { Node } from '../../node/node'
import { pinTo } from '../../node/send'
import { readExecution } from '../../safe/events'
import { type Engine, nodeOf } from '../engine'
import { addSafe } from '../safes/addSafe'
import { finishTransaction, latestHashOf, noteTracking } from './trackTransaction'

export const fingerprintOf = ({ to, value, input }: { to?: Hex | null; value: bigint; input?: Hex }): Hex =>
  keccak256(stringToHex(`${to && getAddress(to)} ${value} ${input}`))

type Seen = NonNullable<Tracked['seen']>

const isSpent = async (node: Node, { from }: Tracked, { nonce }: Seen): Promise<boolean> =>
  (await getTransactionCount(node, from)) > nonce

/** The mined transaction with the tracked one's nonce, found by halving the blocks since it was last pending. */
async function findSuccessor(
  node: Node,
  tracked: Tracked,
  seen: Seen,
  head: bigint,
): Promise<ChainTransaction | undefined> {
  let [low, high] = [seen.block, head]
  while (low < high) {
    const middle = (low + high) / 2n
    const wasSpent = await isSpent(pinTo(node, middle), tracked, seen).catch((error: unknown) =>
      // Where the node has dropped the state, only the later blocks can be searched.
      isKind(error, 'not-possible') ? false : Promise.reject(error),
    )
    if (wasSpent) high = middle
    else low = middle + 1n
  }
  return (await getBlockTransactions(node, low)).find(
    ({ from, nonce }) => from === tracked.from && nonce === seen.nonce,
  )
}

/** Tells with one small request whether `followTransaction` would find a pending transaction changed. */
export async function hasNews(engine: Engine, tracked: Tracked): Promise<boolean> {
  const node = nodeOf(engine, tracked.chainId)
  return tracked.seen
    ? isSpent(node, tracked, tracked.seen)
    : (await getTransaction(node, tracked.replacement?.hash ?? tracked.hash)) !== null
}

/** Takes one look at a pending transaction. If the wallet sped it up or cancelled it, the successor is followed. */
export async function followTransaction(engine: Engine, tracked: Tracked): Promise<void> {
  const { seen } = tracked
  const node = nodeOf(engine, tracked.chainId)
  const [{ number: head, timestamp, baseFeePerGas = 0n }, receipt] = await Promise.all([
    getBlock(node),
    getReceipt(node, tracked.replacement?.hash ?? tracked.hash),
  ])
  if (receipt) {
    if (head - receipt.blockNumber + 1n < tracked.confirmations) return
    const failedInside = receipt.logs.some((log) => readExecution(log.address, log)?.succeeded === false)
    const succeeded =
      receipt.status === 'success' && !failedInside && tracked.replacement?.reason !== 'cancelled'
    // First, so that a node which does not show the Safe yet is asked again.
    if (succeeded && tracked.creates) await addSafe(engine, { chainId: tracked.chainId, ...tracked.creates })
    return finishTransaction(engine, tracked, succeeded ? 'confirmed' : 'failed')
  }
  // The chain has to agree on the time: the computer's clock may have been put forward.
  const now = Math.min(engine.clock.now(), timestamp * second)
  if (!seen || !(await isSpent(pinTo(node, head), tracked, seen))) {
    const pending = await getTransaction(node, latestHashOf(engine, tracked))
    const waiting = await noteTracking(engine, tracked.id, {
      name: 'still-waiting',
      block: head,
      at: now,
      baseFee: baseFeePerGas,
      cap: pending && !tracked.fee ? await getFeeCap(node, tracked.hash) : undefined,
      inPool: pending
        ? { nonce: pending.nonce, fingerprint: seen?.fingerprint ?? fingerprintOf(pending) }
        : undefined,
    })
    if (waiting?.isDropped) await finishTransaction(engine, tracked, 'failed')
    return
  }
  const successor = await findSuccessor(node, tracked, seen, head)
  if (!successor || successor.hash === tracked.hash || successor.hash === tracked.replacement?.hash) return
  const reason = fingerprintOf(successor) === seen.fingerprint ? 'sped-up' : 'cancelled'
  const replaced = await noteTracking(engine, tracked.id, {
    name: 'superseded',
    by: { hash: successor.hash, reason },
  })
  if (replaced) await followTransaction(engine, replaced)
}
