// The EIP-3770 prefixes of the networks that Safe has deployed to. A network's usual one comes first.
import type { Chain } from './chains'
import { prefixes } from './prefixes.generated'

/** The user's own prefixes outrank the list, and a chain's id stands for itself. */
export function chainIdOfPrefix(prefix: string, chains: readonly Chain[]): number | undefined {
  const own = chains.find(({ shortName }) => shortName === prefix)
  if (own) return own.id
  return /^[1-9]\d{0,14}$/.test(prefix) ? Number(prefix) : prefixes.find(([each]) => each === prefix)?.[1]
}

export const prefixOf = (chainId: number): string | undefined =>
  prefixes.find(([, id]) => id === chainId)?.[0]

export const listedChainIds = (): number[] => prefixes.map(([, id]) => id)
