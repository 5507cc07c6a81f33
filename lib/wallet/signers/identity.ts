import type { Address } from 'viem'
import * as z from 'zod/mini'
import { day } from '../../core/constants'
import { uint } from '../../core/schemas'
import { ask } from '../../node/chain'
import { type EnsProfile, readProfile } from '../../node/ens'
import { type Engine, nodeOf } from '../engine'

const profileSchema = z.object({
  name: z.optional(z.string()),
  avatar: z.optional(z.string().check(z.startsWith('data:image/'))),
})

export async function lookUpEns(engine: Engine, { address }: { address: Address }): Promise<EnsProfile> {
  return (
    await engine.cache.fetch(
      ['ens', address],
      day,
      () => readProfile(nodeOf(engine, 1), address),
      profileSchema,
    )
  ).data
}

export const readBalance = (
  engine: Engine,
  { chainId, address }: { chainId: number; address: Address },
): Promise<bigint> => ask(nodeOf(engine, chainId), uint, 'eth_getBalance', address, 'latest')
