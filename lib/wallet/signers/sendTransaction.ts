// Both kinds of wallet end the same way: with a hash, with 'lost-contact' if the transaction may be on its way, or with
// any other error if it is certain that nothing was sent.
import { type Hex, keccak256, numberToHex } from 'viem'
import { CodedError, codes, failure, isKind, messageOf } from '../../core/errors'
import { hash, uint } from '../../core/schemas'
import { ask, getBlock, getTransaction } from '../../node/chain'
import { capOf, estimateFees } from '../../node/fees'
import type { Node } from '../../node/node'
import { type CallContext, lostContact, type UnpricedTransaction } from '../../signers/signer'
import { type Engine, nodeOf } from '../engine'
import type { Session } from './readySigner'

/** `beforeBroadcast` stores the hash of what Shards itself is about to broadcast. */
type Context = CallContext & { chainId: number; beforeBroadcast?(hash: Hex): Promise<void> }

/** A wallet gives these before it signs. */
const refusalCodes: number[] = [
  codes.rejected,
  codes.unauthorized,
  codes.unknownChain,
  codes.invalidRequest,
  codes.invalidParams,
]

/** A node says these of a transaction that it will not pass on. */
const refusalWords = /insufficient funds|intrinsic gas|exceeds block gas limit|less than block base fee/i

/** Wallets also report "already known", or a bare internal error, after they have broadcast. */
function isRefusal(error: unknown): boolean {
  if (isKind(error, 'rejected', 'wallet-busy', 'unsupported', 'wallet-missing', 'wallet-mismatch'))
    return true
  if (!(error instanceof CodedError) || !isKind(error, 'wallet-refused')) return false
  const { code, status, message } = error
  return refusalCodes.includes(code) || status === 401 || status === 403 || refusalWords.test(message)
}

const unsure = (cause: unknown): Error =>
  isKind(cause, 'lost-contact') ? (cause as Error) : lostContact(messageOf(cause), cause)

/** The node client retries, so a refusal may be of the second copy of a transaction that got through. */
async function broadcast(node: Node, signed: Hex): Promise<void> {
  try {
    await ask(node, hash, 'eth_sendRawTransaction', signed)
  } catch (cause) {
    if (!isKind(cause, 'node-refused')) throw unsure(cause)
    if (refusalWords.test(messageOf(cause))) throw cause
    if (!(await getTransaction(node, keccak256(signed)).catch(() => null))) throw unsure(cause)
  }
}

/** For a wallet that only signs. The nonce and the fees are read last, since both go stale within a block or two. */
async function signAndBroadcast(
  engine: Engine,
  { signer: { signTransaction }, connection, wait }: Session,
  transaction: UnpricedTransaction | undefined,
  { beforeBroadcast, ...context }: Context,
): Promise<Hex> {
  if (!signTransaction) throw failure('unsupported', `${connection.name} cannot send transactions.`)
  if (!transaction) throw failure('not-possible', 'Shards was interrupted, and nothing was sent. Try again.')
  const node = nodeOf(engine, context.chainId)
  const [nonce, fees] = await Promise.all([
    ask(node, uint, 'eth_getTransactionCount', transaction.from, 'pending'),
    estimateFees(node),
  ])
  const figures = Object.entries({ ...fees, nonce }).map(([name, value]) => [name, numberToHex(value)])
  const signed = await wait('transaction', () =>
    signTransaction({ ...transaction, ...Object.fromEntries(figures) }, context),
  ).catch((cause: unknown) => {
    throw isKind(cause, 'lost-contact')
      ? failure('wallet-missing', `${messageOf(cause)} Nothing was sent.`, { cause })
      : cause
  })
  if (((await getBlock(node)).baseFeePerGas ?? 0n) > capOf(fees))
    throw failure(
      'fee-too-low',
      "The network's fee rose while you were signing, and the signed fee is now too low. Nothing was sent. Try again, for a new fee.",
    )
  await beforeBroadcast?.(keccak256(signed))
  await broadcast(node, signed)
  return keccak256(signed)
}

/** Gets a transaction onto the chain, and returns its hash. Without one, it waits for the call that an earlier worker made. */
export function sendTransaction(
  engine: Engine,
  session: Session,
  transaction: UnpricedTransaction | undefined,
  context: Context,
): Promise<Hex> {
  const send = session.signer.sendTransaction
  if (!send) return signAndBroadcast(engine, session, transaction, context)
  const { beforeBroadcast: _unused, ...call } = context
  return session.wait('transaction', () =>
    send(transaction, call).catch((error: unknown) => {
      // A transport that cannot take the call up again says nothing of what became of it.
      throw (transaction ? isRefusal(error) : isKind(error, 'rejected')) ? error : unsure(error)
    }),
  )
}
