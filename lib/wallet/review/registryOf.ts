import type { Address } from 'viem'
import { briefAddress } from '../../core/text'
import { wellKnownOn } from '../../domain/wellKnown'
import type { Descriptor, RegistryIndex } from '../../safe/descriptors/descriptor'
import { indexPath } from '../../safe/descriptors/indexPath'
import type { TokenFacts } from '../../safe/tokens'
import type { Sources } from './sources'

/** What is known of one chain's addresses without asking anyone. */
export type Registry = {
  nameOf(address: Address): string | undefined
  tokenAt(address: Address): TokenFacts | undefined
  /** The addresses that Shards itself knows by name. */
  famous: Address[]
  /** The registry's come first, so that none of the user's can take their place. */
  descriptorsOf(contract: Address): Promise<{ descriptor: Descriptor; isAdded: boolean }[]>
}

export async function registryOf({
  chainId,
  copiedId = chainId,
  readRegistry,
  addedDescriptors,
}: Pick<Sources, 'chainId' | 'copiedId' | 'readRegistry' | 'addedDescriptors'>): Promise<Registry> {
  const index = ((await readRegistry?.(indexPath(copiedId))) ?? {}) as RegistryIndex
  const own = wellKnownOn(copiedId)
  const found = new Map<Address, ReturnType<Registry['descriptorsOf']>>()

  async function load(contract: Address): ReturnType<Registry['descriptorsOf']> {
    const packaged = await Promise.all((index[contract]?.files ?? []).map((file) => readRegistry?.(file)))
    return [
      ...packaged.map((descriptor) => ({ descriptor: descriptor as Descriptor, isAdded: false })),
      ...((await addedDescriptors?.(contract)) ?? []).map((descriptor) => ({ descriptor, isAdded: true })),
    ]
  }

  return {
    famous: Object.keys(own) as Address[],
    nameOf(address) {
      const { owner, token } = index[address] ?? {}
      return own[address]?.name ?? token?.symbol ?? (owner && `${owner} (${briefAddress(address)})`)
    },
    tokenAt: (address) => own[address]?.token ?? index[address]?.token,
    descriptorsOf(contract) {
      const descriptors = found.get(contract) ?? load(contract)
      found.set(contract, descriptors)
      return descriptors
    },
  }
}
