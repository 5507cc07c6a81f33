// The networks that Safe has deployed to. Safe's packages give ids, prefixes and services, and viem names, nodes and explorers.
import { readFileSync } from 'node:fs'
import type { Chain } from 'viem'
import * as viemChains from 'viem/chains'
import { isDefined, unique } from '../lib/core/lists'
import type { NetworkFacts, Obstacle } from '../lib/core/networkFacts'

const readPackage = (path: string): string => readFileSync(`node_modules/@safe-global/${path}`, 'utf8')

/** Neither kit exports its list. */
function shortNamesIn(path: string): Map<number, string> {
  const rows = Array.from(readPackage(path).matchAll(/chainId: (\d+)n, shortName: "([^"]+)"/g))
  if (rows.length === 0) throw new Error(`${path} no longer lists networks in the form that is read here.`)
  return new Map(rows.map(([, id, name = '']) => [Number(id), name]))
}

const services = shortNamesIn('api-kit/dist/esm/index.mjs')
const shortNames = shortNamesIn('protocol-kit/dist/esm/src/index.mjs')

/** Safe{Wallet}'s own prefixes, where its links show another than both kits have. */
const walletPrefixes: Record<number, string | undefined> = { 196: 'xlayer', 999: 'hyper-evm', 5000: 'mnt' }

/** Ids of local chains, and one that viem and Safe give to different networks. */
const ambiguous = [240, 1337, 31337]

const builds = ['v1.3.0/gnosis_safe_l2', 'v1.4.1/safe_l2', 'v1.5.0/safe_l2'].map(
  (file): Record<string, string | string[]> =>
    JSON.parse(readPackage(`safe-deployments/dist/assets/${file}.json`)).networkAddresses,
)

const ids = unique([...builds.flatMap(Object.keys).map(Number), ...services.keys()])
  .filter((id) => !ambiguous.includes(id))
  .sort((a, b) => a - b)

function viemChainOf(id: number): Chain | undefined {
  const twins = (Object.values(viemChains) as Chain[]).filter((chain) => chain.id === id)
  // A retired test network's id is sometimes taken over.
  return twins.find(({ testnet }) => !testnet) ?? twins[0]
}

function obstacleOf(id: number): Obstacle | undefined {
  if (builds.some((build) => [build[id]].flat().includes('zksync'))) return 'zksync'
  // Only Tempo has other decimals: it has no token of its own, and viem puts a stablecoin in its place.
  return (viemChainOf(id)?.nativeCurrency.decimals ?? 18) === 18 ? undefined : 'no-coin'
}

function factsOf(id: number): NetworkFacts {
  const chain = viemChainOf(id)
  return {
    id,
    name: chain?.name,
    coin: chain && [chain.nativeCurrency.name, chain.nativeCurrency.symbol],
    rpcUrls: chain?.rpcUrls.default.http.filter((url) => url.startsWith('https://')).slice(0, 2),
    explorerUrl: chain?.blockExplorers?.default.url,
    service: services.get(id),
    isTestnet: chain?.testnet || undefined,
  }
}

export function networksModule(): string {
  const rows = ids.map((id) => `  ${JSON.stringify(factsOf(id))},`)
  return `import type { NetworkFacts } from './networkFacts'\n\nexport const networkFacts: NetworkFacts[] = [\n${rows.join('\n')}\n]\n`
}

export function obstaclesModule(): string {
  const rows = ids.filter(obstacleOf).map((id) => `  ${id}: '${obstacleOf(id)}',`)
  return `import type { Obstacle } from './networkFacts'\n\nexport const obstructed: Record<number, Obstacle | undefined> = {\n${rows.join('\n')}\n}\n`
}

export function prefixesModule(): string {
  const rows = ids.flatMap((id) => {
    const prefixes = [walletPrefixes[id], shortNames.get(id), services.get(id)].filter(isDefined)
    return unique(prefixes.map((prefix) => prefix.toLowerCase())).map((prefix) => ({ prefix, id }))
  })
  const twice = rows.find(({ prefix }, index) => rows.findIndex((row) => row.prefix === prefix) < index)
  if (twice) throw new Error(`Two networks have the prefix ${twice.prefix}.`)
  const table = rows.map(({ prefix, id }) => `  ['${prefix}', ${id}],`).join('\n')
  return `export const prefixes: [prefix: string, chainId: number][] = [\n${table}\n]\n`
}
