// Which packaged picture stands for a network or a token. Anyone can copy a symbol, so a token's goes by its address.
import type { Address } from 'viem'
import { wellKnownTokens } from './wellKnownTokens'

/** By chain id: the network's picture and that of its own token, as @web3icons/core names them. */
const networks: Record<number, [network: string, native: string] | undefined> = {
  1: ['ethereum', 'ETH'],
  10: ['optimism', 'ETH'],
  56: ['binance-smart-chain', 'BNB'],
  100: ['gnosis', 'DAI'],
  137: ['polygon', 'POL'],
  8453: ['base', 'ETH'],
  42161: ['arbitrum-one', 'ETH'],
  43114: ['avalanche', 'AVAX'],
  11155111: ['ethereum', 'ETH'],
  84532: ['base', 'ETH'],
}

/** By the name that Shards' own table has for an address. A wrapped token has the picture of what it wraps. */
const tokens: Record<string, string | undefined> = {
  ...Object.fromEntries(
    ['USDC', 'USDT', 'DAI', 'WBTC', 'AAVE', 'UNI', 'LINK', 'OP', 'GNO', 'ARB'].map((name) => [name, name]),
  ),
  'USDC.e': 'USDC',
  USDe: 'USDE',
  WETH: 'ETH',
  WBNB: 'BNB',
  WXDAI: 'DAI',
  WAVAX: 'AVAX',
  stETH: 'LDO',
  wstETH: 'LDO',
}

const pathOf = (kind: 'networks' | 'tokens', name: string | undefined): string | undefined =>
  name && `icons/${kind}/${name}.svg`

export const networkIcon = (chainId: number): string | undefined => pathOf('networks', networks[chainId]?.[0])

/** With no `token`, that of the network's own. */
export function assetIcon(chainId: number, token: Address | undefined): string | undefined {
  if (!token) return pathOf('tokens', networks[chainId]?.[1])
  const [, name = ''] = wellKnownTokens[chainId]?.find(([address]) => address === token) ?? []
  return pathOf('tokens', tokens[name])
}
