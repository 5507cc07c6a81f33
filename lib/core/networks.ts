// The networks that Safe has deployed to, for choosing one. The list is large, so only the options and the command load it.
import { builtInChains, type Chain, hostedService } from './chains'
import { networkFacts } from './networks.generated'
import { prefixOf } from './prefixes'

const obstacles = {
  zksync: "Safe uses zkSync's own build of its contracts here, which Shards does not handle.",
  'no-coin': 'It has no token of its own and pays fees in stablecoins, which Shards does not handle.',
}

/** Of some networks only the id is known. `service` is its name in the hosted Transaction Service's URL. */
export type NetworkFacts = {
  id: number
  name?: string
  coin?: [name: string, symbol: string]
  rpcUrls?: string[]
  explorerUrl?: string
  service?: string
  isTestnet?: boolean
  obstacle?: keyof typeof obstacles
}

/** `obstacle` says why Shards cannot work on it. */
export type ListedNetwork = Pick<
  Chain,
  'id' | 'name' | 'shortName' | 'rpcUrls' | 'explorerUrl' | 'serviceUrl'
> & {
  currency?: Chain['currency']
  isTestnet?: boolean
  obstacle?: string
}

function toListed({ id, name, coin, rpcUrls = [], service, obstacle, ...rest }: NetworkFacts): ListedNetwork {
  return {
    ...rest,
    id,
    name: name ?? `Chain ${id}`,
    shortName: prefixOf(id) ?? String(id),
    currency: coin && { name: coin[0], symbol: coin[1], decimals: 18 },
    rpcUrls,
    serviceUrl: service && hostedService(service),
    obstacle: obstacle && obstacles[obstacle],
    ...builtInChains.find((chain) => chain.id === id),
  }
}

export function listedNetwork(chainId: number): ListedNetwork | undefined {
  const facts = networkFacts.find(({ id }) => id === chainId)
  return facts && toListed(facts)
}

const plain = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '')

/** By name, prefix or id. An exact match is first, then the main networks that Safe hosts a service for, and test networks last. */
export function searchNetworks(text: string): ListedNetwork[] {
  const wanted = plain(text)
  const keysOf = ({ id, name, shortName }: ListedNetwork): string[] => [name, shortName, `${id}`].map(plain)
  const rankOf = (network: ListedNetwork): number =>
    Number(!keysOf(network).includes(wanted)) * 8 +
    Number(network.rpcUrls.length === 0) * 4 +
    Number(network.isTestnet === true) * 2 +
    Number(!network.serviceUrl)
  return networkFacts
    .map(toListed)
    .filter((network) => keysOf(network).some((key) => key.includes(wanted)))
    .map((network) => ({ network, rank: rankOf(network) }))
    .sort((a, b) => a.rank - b.rank || a.network.name.localeCompare(b.network.name, 'en'))
    .map(({ network }) => network)
}
