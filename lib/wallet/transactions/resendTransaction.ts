import { type Hex, keccak256 } from 'viem'
import { failure } from '../../core/errors'
import { estimateGas, getBlock, getTransactionCount } from '../../node/chain'
import { capOf, outbid } from '../../node/fees'
import type { Node } from '../../node/node'
import { type Engine, nodeOf } from '../engine'
import { broadcast } from '../signers/broadcast'
import { readSigned, type SignedTransaction, withFigures } from '../signers/chainTransactions'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { feesFor, signPriced } from '../signers/signPriced'
import { fingerprintOf } from './followTransaction'
import { noteTracking } from './trackTransaction'

/** Nothing, sent to the account itself. Its gas is asked for, since some chains need more than 21,000. */
async function cancellationOf(node: Node, { from }: SignedTransaction): Promise<Record<string, Hex>> {
  const gas = await estimateGas(node, { from, to: from })
  return withFigures({ from, to: from, data: '0x' }, { chainId: node.chainId, value: 0n, gas })
}

/** Sends a transaction that Shards has broadcast again at a higher fee, or an empty one in its place. */
export async function resendTransaction(
  engine: Engine,
  { id, isCancellation }: { id: string; isCancellation: boolean },
): Promise<void> {
  const { store, clock } = engine
  const sent = store.broadcasts.get(id)
  if (!sent) throw failure('not-possible', 'This transaction is no longer waiting.')
  const { chainId, connection, successor } = sent
  if (!store.connections.get(connection))
    throw failure(
      'wallet-missing',
      'Connect the wallet that signed this transaction again, and then try once more.',
    )
  const node = nodeOf(engine, chainId)
  const [first, last] = await Promise.all([
    readSigned(sent.signed),
    readSigned(successor?.signed ?? sent.signed),
  ])
  const { from, nonce, unpriced } = first
  await withWallet(engine, { connection, about: id }, async (session) => {
    await prepareSigner(engine, session, from, { chainId, purpose: 'send' })
    // The block comes first, so that the nonce was still free in it.
    const { number: block } = await getBlock(node)
    if ((await getTransactionCount(node, from)) > nonce)
      throw failure('not-possible', 'This transaction has just been mined, so nothing was sent.')
    const fees = outbid(last.fees, await feesFor(node, session))
    const transaction = isCancellation ? await cancellationOf(node, first) : unpriced
    const signed = await signPriced(engine, session, withFigures(transaction, { ...fees, nonce }), {
      chainId,
    })
    const fingerprint = fingerprintOf({
      to: unpriced.to,
      value: BigInt(unpriced.value ?? 0),
      input: unpriced.data,
    })
    // By the nonce, whichever of them is mined will be found, also if the worker dies now.
    await noteTracking(engine, id, {
      name: 'resending',
      seen: { nonce: BigInt(nonce), block, fingerprint, at: clock.now() },
    })
    await broadcast(node, signed)
    await store.commit(
      ({ broadcasts, transactions }) => {
        broadcasts.patch(id, { successor: { signed, hash: keccak256(signed), isCancellation } })
        transactions.patch(id, { fee: { cap: capOf(fees), isTooLow: false } })
      },
      { keep: true },
    )
  })
}
