import { assertRequest } from 'viem'
import { defaultPriorityFee, feePercent } from '../core/constants'
import { uint } from '../core/schemas'
import { ask, getBlock } from './chain'
import type { Node } from './node'

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint } | { gasPrice: bigint }

const withMargin = (fee: bigint): bigint => (fee * feePercent) / 100n

export async function estimateFees(node: Node): Promise<Fees> {
  const [{ baseFeePerGas }, tip] = await Promise.all([
    getBlock(node),
    // Some chains refuse tips below a floor of their own, so the node's figure comes before the default.
    ask(node, uint, 'eth_maxPriorityFeePerGas').catch(() => defaultPriorityFee),
  ])
  const fees: Fees =
    baseFeePerGas === undefined
      ? { gasPrice: withMargin(await ask(node, uint, 'eth_gasPrice')) }
      : { maxFeePerGas: withMargin(baseFeePerGas) + tip, maxPriorityFeePerGas: tip }
  assertRequest(fees)
  return fees
}
