import type { Chain as ListedChain } from 'viem'
import { builtInChains, type Chain } from '../lib/core/chains'

const ether = { name: 'Ether', symbol: 'ETH', decimals: 18 }

/** No node tells its coin. A chain that neither Shards nor viem lists is most likely a local one or a rollup. */
export async function currencyOf(chainId: number): Promise<Chain['currency']> {
  const builtIn = builtInChains.find(({ id }) => id === chainId)
  if (builtIn) return builtIn.currency
  const listed: unknown[] = Object.values(await import('viem/chains'))
  return (listed as ListedChain[]).find(({ id }) => id === chainId)?.nativeCurrency ?? ether
}
