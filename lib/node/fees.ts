import { assertRequest, type Hex } from 'viem'
import * as z from 'zod/mini'
import { defaultPriorityFee, feePercent } from '../core/constants'
import { isKind } from '../core/errors'
import { orElse, uint } from '../core/schemas'
import { ask, getBlock } from './chain'
import type { Node } from './node'

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint } | { gasPrice: bigint }

const withMargin = (fee: bigint): bigint => (fee * feePercent) / 100n

/** The most that is paid for one unit of gas. */
export const capOf = (fees: Fees): bigint => ('gasPrice' in fees ? fees.gasPrice : fees.maxFeePerGas)

const pricedSchema = z.nullable(
  z.object({ maxFeePerGas: orElse(uint, undefined), gasPrice: orElse(uint, undefined) }),
)

/** The cap of a transaction that the node holds. */
export async function getFeeCap(node: Node, hash: Hex): Promise<bigint | undefined> {
  const priced = await ask(node, pricedSchema, 'eth_getTransactionByHash', hash)
  return priced?.maxFeePerGas ?? priced?.gasPrice
}

export async function estimateFees(node: Node): Promise<Fees> {
  const [{ baseFeePerGas }, tip] = await Promise.all([
    getBlock(node),
    // Some chains refuse tips below a floor of their own, so the node's figure comes before the default.
    ask(node, uint, 'eth_maxPriorityFeePerGas').catch((error) =>
      isKind(error, 'node-refused', 'bad-reply') ? defaultPriorityFee : Promise.reject(error),
    ),
  ])
  const fees: Fees =
    baseFeePerGas === undefined
      ? { gasPrice: withMargin(await ask(node, uint, 'eth_gasPrice')) }
      : { maxFeePerGas: withMargin(baseFeePerGas) + tip, maxPriorityFeePerGas: tip }
  assertRequest(fees)
  return fees
}
