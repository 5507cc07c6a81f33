import { type Hex, numberToHex } from 'viem'
import { failure, isKind, messageOf } from '../../core/errors'
import { hash, uint } from '../../core/schemas'
import { ask, getBlock } from '../../node/chain'
import { capOf, estimateFees } from '../../node/fees'
import { type CallContext, interrupted, lostContact, type UnpricedTransaction } from '../../signers/signer'
import { type Engine, nodeOf } from '../engine'
import type { Session } from './readySigner'

type Context = CallContext & { chainId: number }

/** For a wallet that only signs. The nonce and the fees are read last, since both go stale within a block or two. */
async function signAndBroadcast(
  engine: Engine,
  { signer: { signTransaction }, connection, wait }: Session,
  transaction: UnpricedTransaction | undefined,
  context: Context,
): Promise<Hex> {
  if (!signTransaction) throw failure('unsupported', `${connection.name} cannot send transactions.`)
  if (!transaction) throw interrupted()
  const node = nodeOf(engine, context.chainId)
  const [nonce, fees] = await Promise.all([
    ask(node, uint, 'eth_getTransactionCount', transaction.from, 'pending'),
    estimateFees(node),
  ])
  const figures = Object.entries({ ...fees, nonce }).map(([name, value]) => [name, numberToHex(value)])
  const signed = await wait('transaction', () =>
    signTransaction({ ...transaction, ...Object.fromEntries(figures) }, context),
  )
  if (((await getBlock(node)).baseFeePerGas ?? 0n) > capOf(fees))
    throw failure(
      'fee-too-low',
      "The network's fee rose while you were signing, and the signed fee is now too low. Nothing was sent. Try again, for a new fee.",
    )
  return ask(node, hash, 'eth_sendRawTransaction', signed).catch((cause) => {
    throw isKind(cause, 'node-unreachable', 'rate-limited', 'bad-reply')
      ? lostContact(messageOf(cause), cause)
      : cause
  })
}

/** Gets a transaction onto the chain, and returns its hash. Without one, it waits for the call that an earlier worker made. */
export function sendTransaction(
  engine: Engine,
  session: Session,
  transaction: UnpricedTransaction | undefined,
  context: Context,
): Promise<Hex> {
  const send = session.signer.sendTransaction
  return send
    ? session.wait('transaction', () => send(transaction, context))
    : signAndBroadcast(engine, session, transaction, context)
}
