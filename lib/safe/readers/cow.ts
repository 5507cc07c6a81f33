import { zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../../core/schemas'
import { coinInLogs } from '../tokenEvents'
import { amountOf, forWhom, party, type Reader, say, text, time } from './reader'
import { hasType, verifierOf } from './typedTypes'

const settlement = '0x9008D19f58AAbD9eD0D60971565AA8510560ab41'

const Order =
  'address sellToken,address buyToken,address receiver,uint256 sellAmount,uint256 buyAmount,uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,bool partiallyFillable,string sellTokenBalance,string buyTokenBalance'

const orderSchema = z.object({
  sellToken: address,
  buyToken: address,
  receiver: address,
  sellAmount: uint,
  buyAmount: uint,
  validTo: uint,
  feeAmount: uint,
  kind: z.string(),
  partiallyFillable: z.boolean(),
})

export const cowOrder: Reader = {
  source: 'Shards',
  readTypedData(typedData, { account }) {
    if (verifierOf(typedData) !== settlement || !hasType(typedData, { Order })) return undefined
    const order = orderSchema.parse(typedData.message)
    const receiver = order.receiver === zeroAddress ? account : order.receiver
    // The fee is taken on top of what is sold.
    const sold = amountOf(order.sellToken, order.sellAmount + order.feeAmount)
    const bought = amountOf(order.buyToken === coinInLogs ? undefined : order.buyToken, order.buyAmount)
    const trade =
      order.kind === 'buy' ? say`Buy ${bought} for at most ${sold}` : say`Sell ${sold} for at least ${bought}`
    return {
      sentence: say`${trade} on CoW Swap${forWhom(receiver, account)}`,
      fields: [
        ['Token sold', party(order.sellToken)],
        ['Token bought', party(order.buyToken)],
        ['Fee, included', amountOf(order.sellToken, order.feeAmount)],
        ['Receiver', party(receiver)],
        ['Valid until', time(order.validTo)],
        ['May be filled in part', text(order.partiallyFillable ? 'Yes' : 'No')],
      ],
      roles: [{ role: 'proceeds', party: receiver }],
    }
  },
}
