import { type Address, type ContractFunctionArgs, type ParseAbi, zeroAddress } from 'viem'
import { count } from '../../../../core/text'
import type { Decoded } from '../../../readCall'
import { functionReader } from '../../functionReader'
import { party, say } from '../../reader'
import { type Filling, readFilling } from './filling'
import { readListings } from './listing'
import { hasKnownItems, type Item, itemTypes, type Order, orderFields, seaportAt } from './order'

const signatures = [
  'struct Item { uint8 itemType; address token; uint256 identifierOrCriteria; uint256 startAmount; uint256 endAmount; }',
  'struct Owed { uint8 itemType; address token; uint256 identifierOrCriteria; uint256 startAmount; uint256 endAmount; address recipient; }',
  'struct Terms { address offerer; address zone; Item[] offer; Owed[] consideration; uint8 orderType; uint256 startTime; uint256 endTime; bytes32 zoneHash; uint256 salt; bytes32 conduitKey; uint256 count; }',
  'struct Signed { Terms terms; bytes signature; }',
  'struct Advanced { Terms terms; uint120 numerator; uint120 denominator; bytes signature; bytes extraData; }',
  'struct Choice { uint256 order; uint8 side; uint256 item; uint256 id; bytes32[] proof; }',
  'struct Part { uint256 order; uint256 item; }',
  'struct Extra { uint256 amount; address recipient; }',
  'struct Basic { address owedToken; uint256 owedId; uint256 owedAmount; address offerer; address zone; address offerToken; uint256 offerId; uint256 offerAmount; uint8 kind; uint256 startTime; uint256 endTime; bytes32 zoneHash; uint256 salt; bytes32 conduitKey; bytes32 ownConduitKey; uint256 count; Extra[] extras; bytes signature; }',
  'function fulfillBasicOrder(Basic order) payable',
  'function fulfillBasicOrder_efficient_6GL6yc(Basic order) payable',
  'function fulfillOrder(Signed order, bytes32 conduitKey) payable',
  'function fulfillAdvancedOrder(Advanced order, Choice[] choices, bytes32 conduitKey, address recipient) payable',
  'function fulfillAvailableOrders(Signed[] orders, Part[][] offers, Part[][] owed, bytes32 conduitKey, uint256 most) payable',
  'function fulfillAvailableAdvancedOrders(Advanced[] orders, Choice[] choices, Part[][] offers, Part[][] owed, bytes32 conduitKey, address recipient, uint256 most) payable',
  'function validate(Signed[] orders)',
  'function cancel(Terms[] orders)',
  'function incrementCounter()',
] as const

type Basic = ContractFunctionArgs<ParseAbi<typeof signatures>, 'payable', 'fulfillBasicOrder'>[0]
type Advanced = { terms: Order; numerator: bigint; denominator: bigint }
type Choice = { order: bigint; side: number; item: bigint; id: bigint }

const { coin, erc20, erc721, erc1155 } = itemTypes
/** What the filler pays and gets, for each route. A basic order's kind is four times its route, plus its order type. */
const routes = [
  [coin, erc721],
  [coin, erc1155],
  [erc20, erc721],
  [erc20, erc1155],
  [erc721, erc20],
  [erc1155, erc20],
] as const

const item = (itemType: number, token: Address, id: bigint, amount: bigint): Item => ({
  itemType,
  token,
  identifierOrCriteria: id,
  startAmount: amount,
  endAmount: amount,
})

function fromBasic(basic: Basic): Order | undefined {
  const [paid, offered] = routes[basic.kind >> 2] ?? []
  if (paid === undefined || offered === undefined) return undefined
  const [money, token] = offered === erc20 ? [erc20, basic.offerToken] : [paid, basic.owedToken]
  return {
    ...basic,
    orderType: basic.kind % 4,
    offer: [item(offered, basic.offerToken, basic.offerId, basic.offerAmount)],
    consideration: [
      { ...item(paid, basic.owedToken, basic.owedId, basic.owedAmount), recipient: basic.offerer },
      ...basic.extras.map(({ amount, recipient }) => ({ ...item(money, token, 0n, amount), recipient })),
    ],
  }
}

/** The orders as they are filled: in the part that is asked for, and with the NFTs that are picked. */
function fromAdvanced(orders: readonly Advanced[], choices: readonly Choice[]): (Order | undefined)[] {
  // The first choice for an item settles it, and a second fails the call.
  const picked = new Map(
    choices.toReversed().map(({ order, side, item, id }) => [`${order} ${side} ${item}`, id]),
  )
  return orders.map(({ terms, numerator, denominator }, order) => {
    if (numerator === 0n || numerator > denominator) return undefined
    const filled = <T extends Item>(items: readonly T[], side: number): T[] =>
      items.map((each, index) => {
        const id = each.itemType >= itemTypes.anyErc721 ? picked.get(`${order} ${side} ${index}`) : undefined
        return {
          ...each,
          ...(id !== undefined && { itemType: each.itemType - 2, identifierOrCriteria: id }),
          startAmount: (each.startAmount * numerator) / denominator,
          endAmount: (each.endAmount * numerator) / denominator,
        }
      })
    return hasKnownItems(terms)
      ? { ...terms, offer: filled(terms.offer, 0), consideration: filled(terms.consideration, 1) }
      : undefined
  })
}

type Found = Omit<Filling, 'orders'> & { orders: (Order | undefined)[] }

function ordersIn({ functionName, args }: Decoded<ParseAbi<typeof signatures>>, account: Address): Found {
  const orSelf = (recipient: Address): Address => (recipient === zeroAddress ? account : recipient)
  switch (functionName) {
    case 'fulfillBasicOrder':
    case 'fulfillBasicOrder_efficient_6GL6yc':
      return { orders: [fromBasic(args[0])], receiver: account }
    case 'fulfillOrder':
      return { orders: [args[0].terms], receiver: account }
    case 'fulfillAdvancedOrder':
      return { orders: fromAdvanced([args[0]], args[1]), receiver: orSelf(args[3]) }
    case 'fulfillAvailableAdvancedOrders':
      return { orders: fromAdvanced(args[0], args[1]), receiver: orSelf(args[5]), maySkip: true }
    case 'fulfillAvailableOrders':
    case 'validate':
      return { orders: args[0].map(({ terms }) => terms), receiver: account, maySkip: true }
    case 'cancel':
      return { orders: [...args[0]], receiver: account }
    case 'incrementCounter':
      return { orders: [], receiver: account }
  }
}

export const seaportCalls = functionReader('Shards', signatures, (decoded, { to }, scene) => {
  const { account } = scene
  const { orders, ...rest } = ordersIn(decoded, account)
  if (!orders.every((order): order is Order => order !== undefined && hasKnownItems(order))) return 'opaque'
  const { source, venue } = seaportAt(to)
  const isOwn = ({ offerer }: Order): boolean => offerer === account
  switch (decoded.functionName) {
    case 'incrementCounter':
      // Many contracts have a function of this name.
      return source === 'Shards'
        ? { sentence: say`Cancel every open order on ${venue}`, fields: [['Contract', party(to)]] }
        : undefined
    case 'cancel':
      return {
        source,
        sentence: say`Cancel ${count(orders.length, 'order')} on ${venue}`,
        fields: [['Contract', party(to)]],
        steps: orders.map((order) => ({ sentence: ['Cancel this order'], fields: orderFields(order) })),
      }
    case 'validate':
      return orders.every(isOwn) ? readListings(orders, to, scene) : orders.some(isOwn) ? 'opaque' : undefined
    default:
      // The caller's own order needs no signature, so what seems to be bought would be the account's already.
      return orders.some(isOwn) ? 'opaque' : readFilling({ orders, ...rest }, to, scene)
  }
})
