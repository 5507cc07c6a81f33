// Both kinds of wallet end the same way: with a hash, with 'lost-contact' if the transaction may be on its way, or with
// any other error if it is certain that nothing was sent.
import { type Hex, keccak256 } from 'viem'
import { CodedError, codes, isKind } from '../../core/errors'
import { uint } from '../../core/schemas'
import { ask } from '../../node/chain'
import type { Node } from '../../node/node'
import type { CallContext, UnpricedTransaction } from '../../signers/signer'
import { type Engine, nodeOf } from '../engine'
import { broadcast, keepBroadcast, refusalWords, unsure } from './broadcast'
import { withFigures } from './chainTransactions'
import type { Session } from './session'
import { feesFor, signPriced } from './signPriced'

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

/** Wallets also report "already known", or a bare internal error, after they have broadcast. */
function isRefusal(error: unknown): boolean {
  if (isKind(error, 'rejected', 'wallet-busy', 'unsupported', 'wallet-missing', 'wallet-mismatch'))
    return true
  if (!(error instanceof CodedError) || !isKind(error, 'wallet-refused')) return false
  const { code, status, message } = error
  return refusalCodes.includes(code) || status === 401 || status === 403 || refusalWords.test(message)
}

/** The nonce and the fees are read last, since both go stale within a block or two. */
async function price(
  node: Node,
  session: Session,
  transaction: UnpricedTransaction,
): Promise<Record<string, Hex>> {
  const [nonce, fees] = await Promise.all([
    ask(node, uint, 'eth_getTransactionCount', transaction.from, 'pending'),
    feesFor(node, session),
  ])
  return withFigures(transaction, { ...fees, nonce })
}

/** For a wallet that only signs. */
async function signAndBroadcast(
  engine: Engine,
  session: Session,
  transaction: UnpricedTransaction | undefined,
  { beforeBroadcast, ...context }: Context,
): Promise<Hex> {
  const { chainId } = context
  const node = nodeOf(engine, chainId)
  const priced = transaction && (await price(node, session, transaction))
  const signed = await signPriced(engine, session, priced, context)
  const hash = keccak256(signed)
  await keepBroadcast(engine, {
    id: `${chainId}:${hash}`,
    chainId,
    connection: session.connection.id,
    signed,
  })
  // A stored hash counts as sent, so it is the last write before the broadcast.
  await beforeBroadcast?.(hash)
  await broadcast(node, signed)
  return hash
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
