import type { Chain } from '../lib/core/chains'

export type ChainChanges = Partial<Chain>

/** A local chain, as the options page would save it. */
export const chainSettings = (id: number, node: string, extra: ChainChanges = {}): Chain => ({
  id,
  name: id === 31337 ? 'Sandbox' : `Sandbox ${id}`,
  shortName: `box${id}`,
  currency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: [node],
  enabled: true,
  backend: 'none',
  ...extra,
})
