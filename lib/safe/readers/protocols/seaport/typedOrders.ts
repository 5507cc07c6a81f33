import * as z from 'zod/mini'
import { address, hash, smallUint, uint } from '../../../../core/schemas'
import type { TypedData } from '../../../typedData'
import type { Reader } from '../../reader'
import { fieldsOf, hasType, verifierOf } from '../../typedTypes'
import { readListings } from './listing'

const OfferItem =
  'uint8 itemType,address token,uint256 identifierOrCriteria,uint256 startAmount,uint256 endAmount'
const structures = {
  OrderComponents:
    'address offerer,address zone,OfferItem[] offer,ConsiderationItem[] consideration,uint8 orderType,uint256 startTime,uint256 endTime,bytes32 zoneHash,uint256 salt,bytes32 conduitKey,uint256 counter',
  OfferItem,
  ConsiderationItem: `${OfferItem},address recipient`,
}

const item = {
  itemType: smallUint,
  token: address,
  identifierOrCriteria: uint,
  startAmount: uint,
  endAmount: uint,
}
const ordersSchema = z.array(
  z.object({
    offerer: address,
    zone: address,
    offer: z.array(z.object(item)),
    consideration: z.array(z.object({ ...item, recipient: address })),
    orderType: smallUint,
    startTime: uint,
    endTime: uint,
    conduitKey: hash,
  }),
)

const tallest = 24

function ordersIn(typedData: TypedData): unknown[] | undefined {
  if (hasType(typedData, structures)) return [typedData.message]
  const BulkOrder = fieldsOf(typedData, 'BulkOrder').join()
  const isBulk =
    /^OrderComponents(\[2\]){1,24} tree$/.test(BulkOrder) && hasType(typedData, { BulkOrder, ...structures })
  return isBulk ? ([typedData.message.tree] as unknown[][]).flat(tallest) : undefined
}

export const seaportOrders: Reader = {
  source: 'Shards',
  readTypedData(typedData, scene) {
    const [contract, written] = [verifierOf(typedData), ordersIn(typedData)]
    const orders = written && ordersSchema.safeParse(written).data
    if (!contract || !orders) return undefined
    // A bulk order's tree is filled up with empty orders.
    const real = orders.filter(({ offer, consideration }) => offer.length + consideration.length > 0)
    return readListings(real, contract, scene)
  },
}
