import type { Address } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../../core/schemas'
import { addressesNamed } from './typedTypes'

const outputsSchema = z.array(
  z.object({ token: address, recipient: address, startAmount: uint, endAmount: uint }),
)

/** UniswapX lists a site's fee among an order's outputs. One of at most a hundredth of its token is left out. */
function withoutFees(value: unknown): unknown {
  const outputs = outputsSchema.safeParse(value).data
  if (outputs)
    return outputs.filter(({ token, startAmount, endAmount }) => {
      const least = outputs.reduce((sum, each) => (each.token === token ? sum + each.endAmount : sum), 0n)
      return startAmount * 100n > least || endAmount * 100n >= least
    })
  if (Array.isArray(value)) return value.map(withoutFees)
  return typeof value === 'object' && value !== null
    ? Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withoutFees(inner)]))
    : value
}

/** Who gets the takings of the order in a permit's witness, by the names that its fields usually have. */
export const takersIn = (witness: unknown): Address[] =>
  addressesNamed(withoutFees(witness), /^(recipient|receiver|beneficiary|to)$/i)
