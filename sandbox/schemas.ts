import { type Address, type Hex, isAddress, isHex } from 'viem'
import * as z from 'zod/mini'

export const hex = z.custom<Hex>((value) => isHex(value))

/** In any letter case, which is kept. */
export const address = z.custom<Address>(
  (value) => typeof value === 'string' && isAddress(value, { strict: false }),
)

export const rpcId = z.optional(z.union([z.string(), z.number(), z.null()]))
