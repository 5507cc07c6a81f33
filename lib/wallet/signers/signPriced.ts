// Having a wallet sign a chain transaction that Shards will broadcast. Every error here means that nothing was sent.
import type { Address, Hex } from 'viem'
import { formatAmount } from '../../core/amounts'
import { failure, isKind, kindOfError, messageOf } from '../../core/errors'
import { getBlock, getTransactionCount } from '../../node/chain'
import { capOf, estimateFees, type Fees } from '../../node/fees'
import type { Node } from '../../node/node'
import type { CallContext } from '../../signers/signer'
import { chainOf, type Engine, nodeOf } from '../engine'
import { assertIsAsked, readSigned } from './chainTransactions'
import { readBalance } from './identity'
import type { Session } from './session'

/** Reading a device's screens takes minutes, and the base fee can double in six blocks. Only what is due is paid. */
const devicePercent = 200n

export const feesFor = (node: Node, { connection }: Session): Promise<Fees> =>
  estimateFees(node, connection.transport.kind === 'device' ? devicePercent : undefined)

async function assertAffordable(engine: Engine, chainId: number, priced: Record<string, Hex>): Promise<void> {
  const { from, gas = 0, value = 0, gasPrice, maxFeePerGas = gasPrice ?? 0 } = priced
  const needed = BigInt(gas) * BigInt(maxFeePerGas) + BigInt(value)
  const balance = await readBalance(engine, { chainId, address: from as Address })
  const { symbol, decimals } = chainOf(engine, chainId).currency
  const [has, needs] = [balance, needed].map((amount) => `${formatAmount(amount, decimals)} ${symbol}`)
  if (balance < needed)
    throw failure(
      'not-possible',
      `${from} has ${has}, and needs ${needs} to cover the network's fee. Fund it, or send from another account.`,
    )
}

/** Without a transaction, it waits for the call that an earlier worker made. */
export async function signPriced(
  engine: Engine,
  { signer: { signTransaction }, connection, wait }: Session,
  priced: Record<string, Hex> | undefined,
  context: CallContext & { chainId: number },
): Promise<Hex> {
  if (!signTransaction) throw failure('unsupported', `${connection.name} cannot send transactions.`)
  if (priced) await assertAffordable(engine, context.chainId, priced)
  const signed = await wait('transaction', () => signTransaction(priced, context)).catch((cause: unknown) => {
    throw isKind(cause, 'lost-contact')
      ? failure('wallet-missing', `${messageOf(cause)} Nothing was sent.`, { cause })
      : cause
  })
  const transaction = await readSigned(signed)
  if (priced) assertIsAsked(transaction, priced, connection.name)

  const node = nodeOf(engine, context.chainId)
  const [{ baseFeePerGas = 0n }, mined] = await Promise.all([
    getBlock(node),
    getTransactionCount(node, transaction.from),
  ]).catch((cause: unknown) => {
    // Whoever has just confirmed on a device takes it for sent.
    throw failure(kindOfError(cause), `${messageOf(cause)} Nothing was sent.`, { cause })
  })
  if (mined > transaction.nonce)
    throw failure(
      'not-possible',
      "Another transaction took that account's nonce while you were signing, so this one was not sent.",
    )
  if (baseFeePerGas > capOf(transaction.fees))
    throw failure(
      'fee-too-low',
      "The network's fee rose while you were signing, and the signed fee is now too low. Nothing was sent. Try again, for a new fee.",
    )
  return signed
}
