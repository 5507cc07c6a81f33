import {
  type Address,
  type Hex,
  numberToHex,
  parseTransaction,
  recoverTransactionAddress,
  serializeTransaction,
  type TransactionSerialized,
} from 'viem'
import { sameAddress } from '../../core/addresses'
import { failure } from '../../core/errors'
import type { Fees } from '../../node/fees'

/** A chain transaction in JSON-RPC's form. */
type Fields = Record<string, Hex>

export const withFigures = (transaction: Fields, figures: Record<string, bigint | number>): Fields => ({
  ...transaction,
  ...Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, numberToHex(value)])),
})

/** The bytes that are signed. */
export function serializeUnsigned(transaction: Fields): Hex {
  const { to, data, gasPrice } = transaction
  const figure = (name: string): bigint => BigInt(transaction[name] ?? 0)
  const fees: Fees = gasPrice
    ? { gasPrice: figure('gasPrice') }
    : { maxFeePerGas: figure('maxFeePerGas'), maxPriorityFeePerGas: figure('maxPriorityFeePerGas') }
  const [chainId, nonce] = [Number(figure('chainId')), Number(figure('nonce'))]
  return serializeTransaction({
    chainId,
    nonce,
    to,
    data,
    value: figure('value'),
    gas: figure('gas'),
    ...fees,
  })
}

export type SignedTransaction = { from: Address; nonce: number; fees: Fees; unpriced: Fields }

export async function readSigned(signed: Hex): Promise<SignedTransaction> {
  const from = await recoverTransactionAddress({ serializedTransaction: signed as TransactionSerialized })
  const parsed = parseTransaction(signed)
  const { chainId = 0, nonce = 0, to, data = '0x', value = 0n, gas = 0n } = parsed
  const { gasPrice, maxFeePerGas = 0n, maxPriorityFeePerGas = 0n } = parsed
  return {
    from,
    nonce,
    fees: gasPrice === undefined ? { maxFeePerGas, maxPriorityFeePerGas } : { gasPrice },
    unpriced: withFigures({ from, ...(to && { to }), data }, { chainId, value, gas }),
  }
}

/** A wallet's user may change the gas and the fees, but nothing that says who does what. */
export function assertIsAsked(
  { from, nonce, unpriced }: SignedTransaction,
  asked: Fields,
  wallet: string,
): void {
  const given: Fields = { ...unpriced, nonce: numberToHex(nonce) }
  const changed = [
    ...(sameAddress(from, asked.from ?? '0x') ? [] : ['sender']),
    ...['to', 'data'].filter(
      (name) => (given[name] ?? '0x').toLowerCase() !== (asked[name] ?? '0x').toLowerCase(),
    ),
    ...['chainId', 'nonce', 'value'].filter((name) => BigInt(given[name] ?? 0) !== BigInt(asked[name] ?? 0)),
  ]
  if (changed.length > 0)
    throw failure(
      'wallet-mismatch',
      `${wallet} signed another transaction than the one that it was asked for (${changed.join(', ')}). Nothing was sent.`,
    )
}
