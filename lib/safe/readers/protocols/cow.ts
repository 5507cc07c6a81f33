import { type Address, getAddress, hexToBigInt, size, sliceHex, zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../../../core/schemas'
import { coinInLogs } from '../../tokenEvents'
import { functionReader } from '../functionReader'
import { amountOf, bytes, forWhom, party, type Reader, say, time } from '../reader'
import { hasType, verifierOf } from '../typedTypes'
import { venueOf, yesOrNo } from './wording'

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

const boughtAsset = (token: Address): Address | undefined => (token === coinInLogs ? undefined : token)

export const cowOrder: Reader = {
  source: 'Shards',
  readTypedData(typedData, { account }) {
    if (verifierOf(typedData) !== settlement || !hasType(typedData, { Order })) return undefined
    const order = orderSchema.parse(typedData.message)
    const receiver = order.receiver === zeroAddress ? account : order.receiver
    // The fee is taken on top of what is sold.
    const sold = amountOf(order.sellToken, order.sellAmount + order.feeAmount)
    const bought = amountOf(boughtAsset(order.buyToken), order.buyAmount)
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
        ['May be filled in part', yesOrNo(order.partiallyFillable)],
      ],
      roles: [{ role: 'proceeds', party: receiver }],
    }
  },
}

const settlementSignatures = [
  'function setPreSignature(bytes uid, bool isSigned)',
  'function invalidateOrder(bytes uid)',
] as const

export const cowSettlement = functionReader(
  'Shards',
  settlementSignatures,
  ({ args: [uid, isSigned] }, { to }) => {
    if (size(uid) !== 56) return undefined
    const { source, venue } = venueOf(to === settlement, 'CoW Swap', to)
    return {
      source,
      sentence: isSigned
        ? say`Sign an order on ${venue}, known only by its hash`
        : isSigned === false
          ? say`Withdraw the signature of an order on ${venue}`
          : say`Cancel an order on ${venue}`,
      fields: [
        ["The order's hash", bytes(sliceHex(uid, 0, 32))],
        ['Owner', party(getAddress(sliceHex(uid, 32, 52)))],
        ['Valid until', time(hexToBigInt(sliceHex(uid, 52)))],
        ['Order id', bytes(uid)],
        ['Contract', party(to)],
      ],
      roles: isSigned ? [{ role: 'unseen', party: to, what: "the order's tokens, amounts or receiver" }] : [],
    }
  },
)

const ethFlow = '0xbA3cB449bD2B4ADddBc894D8697F5170800EAdeC'
/** The earlier contract, which only these chains have. */
const firstEthFlow = { address: '0x40A50cf069e992AA4536211B23F286eF88752187', chains: [1, 100] }

const ethFlowSignatures = [
  'struct Order { address buyToken; address receiver; uint256 sellAmount; uint256 buyAmount; bytes32 appData; uint256 feeAmount; uint32 validTo; bool partiallyFillable; int64 quoteId; }',
  'function createOrder(Order order) payable',
  'function invalidateOrder(Order order)',
] as const

export const cowEthFlow = functionReader(
  'Shards',
  ethFlowSignatures,
  ({ functionName, args: [order] }, { to }, { account, chainId }) => {
    const isPublished =
      to === ethFlow || (to === firstEthFlow.address && firstEthFlow.chains.includes(chainId))
    const { source, venue } = venueOf(isPublished, 'CoW Swap', to)
    const sold = amountOf(undefined, order.sellAmount + order.feeAmount)
    const trade = say`${sold} for at least ${amountOf(boughtAsset(order.buyToken), order.buyAmount)} on ${venue}`
    const isNew = functionName === 'createOrder'
    return {
      source,
      sentence: isNew
        ? say`Sell ${trade}${forWhom(order.receiver, account)}`
        : say`Cancel the order to sell ${trade}`,
      fields: [
        ['Token bought', party(order.buyToken)],
        ['Fee, included', amountOf(undefined, order.feeAmount)],
        ['Receiver', party(order.receiver)],
        ['Valid until', time(order.validTo)],
        ['May be filled in part', yesOrNo(order.partiallyFillable)],
        ['Contract', party(to)],
      ],
      roles: isNew ? [{ role: 'proceeds', party: order.receiver }] : [],
    }
  },
)
