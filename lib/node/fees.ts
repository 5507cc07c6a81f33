import { assertRequest, type Hex } from 'viem'
import * as z from 'zod/mini'
import { defaultPriorityFee, feePercent } from '../core/constants'
import { isKind } from '../core/errors'
import { largest } from '../core/lists'
import { orElse, uint } from '../core/schemas'
import { ask, getBlock } from './chain'
import type { Node } from './node'

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint } | { gasPrice: bigint }

const withMargin = (fee: bigint, percent = feePercent): bigint => (fee * percent) / 100n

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

/** `percent` is how much of the base fee the cap allows for. A price with no cap is paid in full, and keeps the usual margin. */
export async function estimateFees(node: Node, percent?: bigint): Promise<Fees> {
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
      : { maxFeePerGas: withMargin(baseFeePerGas, percent) + tip, maxPriorityFeePerGas: tip }
  assertRequest(fees)
  return fees
}

/** Nodes take a transaction in place of another only if both its cap and its tip are at least a tenth higher. */
export function outbid(pending: Fees, current: Fees): Fees {
  const tipOf = (fees: Fees): bigint => ('gasPrice' in fees ? fees.gasPrice : fees.maxPriorityFeePerGas)
  const raised = (part: typeof capOf): bigint => largest(withMargin(part(pending)) + 1n, part(current))
  return 'gasPrice' in current
    ? { gasPrice: raised(capOf) }
    : { maxFeePerGas: raised(capOf), maxPriorityFeePerGas: raised(tipOf) }
}
