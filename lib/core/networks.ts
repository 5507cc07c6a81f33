// The networks that Safe has deployed to, for choosing one. The list is large, so only the options and the command load it.

import { builtInChains, type Chain, hostedService } from './chains'
import type { NetworkFacts } from './networkFacts'
import { networkFacts } from './networks.generated'
import { obstacleOn } from './obstacles'
import { prefixOf } from './prefixes'

/** `obstacle` says why Shards cannot work on it. */
export type ListedNetwork = Pick<
  Chain,
  'id' | 'name' | 'shortName' | 'rpcUrls' | 'explorerUrl' | 'serviceUrl'
> & {
  currency?: Chain['currency']
  isTestnet?: boolean
  obstacle?: string
}

function toListed({ id, name, coin, rpcUrls = [], service, ...rest }: NetworkFacts): ListedNetwork {
  return {
    ...rest,
    id,
    name: name ?? `Chain ${id}`,
    shortName: prefixOf(id) ?? String(id),
    currency: coin && { name: coin[0], symbol: coin[1], decimals: 18 },
    rpcUrls,
    serviceUrl: service && hostedService(service),
    obstacle: obstacleOn(id),
    ...builtInChains.find((chain) => chain.id === id),
  }
}

export function listedNetwork(chainId: number): ListedNetwork | undefined {
  const facts = networkFacts.find(({ id }) => id === chainId)
  return facts && toListed(facts)
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** Names that people still use, and that are in no list. */
const nicknames: Record<number, string[] | undefined> = {
  10: ['optimism'],
  56: ['bsc', 'binance'],
  100: ['xdai'],
}

const keysOf = ({ id, name, shortName }: ListedNetwork): string[] =>
  [name, shortName, `${id}`, ...(nicknames[id] ?? [])].map((key) => wordsOf(key).join(''))

/**
 * By the words of a name, a prefix, or an id, also in hex as wallets show it. An exact match is first, then the main networks
 * that Safe hosts a service for, and test networks last.
 */
export function searchNetworks(text: string): ListedNetwork[] {
  const words = wordsOf(/^\s*0x[\da-f]+\s*$/i.test(text) ? String(Number(text)) : text)
  const rankOf = (network: ListedNetwork): number =>
    Number(!keysOf(network).includes(words.join(''))) * 8 +
    Number(network.rpcUrls.length === 0) * 4 +
    Number(network.isTestnet === true) * 2 +
    Number(!network.serviceUrl)
  return networkFacts
    .map(toListed)
    .filter((network) => words.every((word) => keysOf(network).some((key) => key.includes(word))))
    .map((network) => ({ network, rank: rankOf(network) }))
    .sort((a, b) => a.rank - b.rank || a.network.name.localeCompare(b.network.name, 'en'))
    .map(({ network }) => network)
}
