import type { Address } from 'viem'
import { day } from '../../core/constants'
import { uint } from '../../core/schemas'
import { ask } from '../../node/chain'
import { type EnsProfile, readProfile } from '../../node/ens'
import { nodeOf, type Wallet } from '../wallet'

export async function lookUpEns(wallet: Wallet, { address }: { address: Address }): Promise<EnsProfile> {
  return (await wallet.cache.fetch(['ens', address], day, () => readProfile(nodeOf(wallet, 1), address))).data
}

export const readBalance = (
  wallet: Wallet,
  { chainId, address }: { chainId: number; address: Address },
): Promise<bigint> => ask(nodeOf(wallet, chainId), uint, 'eth_getBalance', address, 'latest')
