import { type Hex, keccak256, stringToHex } from 'viem'
import { day } from '../../core/constants'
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
import { readExecution } from '../../safe/events'
import { type Engine, nodeOf } from '../engine'
import { finishTransaction } from './trackTransaction'

const fingerprintOf = ({ to, value, input }: ChainTransaction): Hex =>
  keccak256(stringToHex(`${to} ${value} ${input}`))

/** The mined transaction with the tracked one's nonce, found by halving the blocks since it was last pending. */
async function findSuccessor(
  node: Node,
  { from }: Tracked,
  seen: NonNullable<Tracked['seen']>,
  head: bigint,
): Promise<ChainTransaction | undefined> {
  if ((await getTransactionCount(node, from, head)) <= seen.nonce) return undefined
  let [low, high] = [seen.block, head]
  while (low < high) {
    const middle = (low + high) / 2n
    if ((await getTransactionCount(node, from, middle)) > seen.nonce) high = middle
    else low = middle + 1n
  }
  return (await getBlockTransactions(node, low)).find(
    (transaction) => transaction.from === from && transaction.nonce === seen.nonce,
  )
}

/** Takes one look at a pending transaction. If the wallet sped it up or cancelled it, the successor is followed. */
export async function followTransaction(engine: Engine, tracked: Tracked): Promise<void> {
  const { transactions } = engine.store
  const node = nodeOf(engine, tracked.chainId)
  const [{ number: head, baseFeePerGas = 0n }, receipt] = await Promise.all([
    getBlock(node),
    getReceipt(node, tracked.replacement?.hash ?? tracked.hash),
  ])
  if (receipt) {
    if (head - receipt.blockNumber + 1n < tracked.confirmations) return
    const failedInside = receipt.logs.some((log) => readExecution(log.address, log)?.succeeded === false)
    const succeeded =
      receipt.status === 'success' && !failedInside && tracked.replacement?.reason !== 'cancelled'
    return finishTransaction(engine, tracked, succeeded ? 'confirmed' : 'failed')
  }
  if (!tracked.seen) {
    const pending = await getTransaction(node, tracked.hash)
    if (pending) {
      const cap = await getFeeCap(node, tracked.hash)
      await transactions.patch(tracked.id, {
        seen: { nonce: pending.nonce, block: head, fingerprint: fingerprintOf(pending) },
        fee: cap === undefined ? undefined : { cap, isTooLow: cap < baseFeePerGas },
      })
    } else if (Date.now() - tracked.addedAt > day) await finishTransaction(engine, tracked, 'failed')
    return
  }
  await transactions.patch(
    tracked.id,
    ({ fee }) => fee && { fee: { ...fee, isTooLow: fee.cap < baseFeePerGas } },
  )
  const successor = await findSuccessor(node, tracked, tracked.seen, head)
  if (!successor || successor.hash === tracked.hash || successor.hash === tracked.replacement?.hash) return
  const reason = fingerprintOf(successor) === tracked.seen.fingerprint ? 'sped-up' : 'cancelled'
  const replaced = await transactions.patch(tracked.id, { replacement: { hash: successor.hash, reason } })
  if (replaced) await followTransaction(engine, replaced)
}
