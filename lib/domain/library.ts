// What a team has added so that its own contracts can be read.
import type { Abi, Address } from 'viem'
import * as z from 'zod/mini'
import { address, chainId } from '../core/schemas'
import { readWholeAbi } from '../safe/foreignCalls'

export const abiIdOf = (chain: number, contract: Address): string => `${chain}:${contract}`

const abiSchema = z.pipe(
  z.array(z.unknown()),
  z.transform((items, { issues }): Abi => {
    try {
      return readWholeAbi(items)
    } catch {
      issues.push({ code: 'custom', message: 'must be an ABI', input: items })
      return []
    }
  }),
)

export const keptAbiSchema = z.object({
  id: z.string(),
  chainId,
  address,
  abi: abiSchema,
  /** The server that gave it as the contract's verified one. It is absent for one that the user gave. */
  verifiedBy: z.optional(z.string()),
})

/** An ERC-7730 descriptor, as the text of its file. `bindings` are the ids of the contracts that it is for. */
export const keptDescriptorSchema = z.object({
  id: z.string(),
  title: z.string(),
  bindings: z.array(z.string()),
  json: z.string(),
})
