export type Chain = {
  id: number
  name: string
  /** The EIP-3770 prefix, as in "eth:0x…". */
  shortName: string
  currency: { name: string; symbol: string; decimals: number }
  /** Tried in order. */
  rpcUrls: string[]
  /** Tried before the others when the user has set a key, which replaces "{key}". */
  keyedRpcUrl?: string
  explorerUrl?: string
  /** Shards makes no request about a chain that is off. */
  enabled: boolean
  backend: 'auto' | 'gateway' | 'service' | 'none'
  serviceUrl?: string
  /** Its node plays the owners, and no wallet or server is asked. `copies` is the id of the chain that it is a fork of. */
  rehearsal?: { copies?: number }
}

type Facts = [id: number, name: string, shortName: string, coin: string, symbol: string, explorer: string]
type Hosts = [rpc: string, spareRpc: string, alchemy: string, service: string]

export const hostedService = (name: string): string => `https://api.safe.global/tx-service/${name}/api`

function builtIn(
  [id, name, shortName, coin, symbol, explorer]: Facts,
  [rpc, spareRpc, alchemy, service]: Hosts,
): Chain {
  return {
    id,
    name,
    shortName,
    currency: { name: coin, symbol, decimals: 18 },
    rpcUrls: [`https://${rpc}`, `https://${spareRpc}`],
    keyedRpcUrl: `https://${alchemy}.g.alchemy.com/v2/{key}`,
    explorerUrl: `https://${explorer}`,
    enabled: true,
    backend: 'auto',
    serviceUrl: hostedService(service),
  }
}

export const builtInChains: readonly Chain[] = [
  builtIn(
    [1, 'Ethereum', 'eth', 'Ether', 'ETH', 'etherscan.io'],
    ['ethereum-rpc.publicnode.com', 'ethereum.reth.rs/rpc', 'eth-mainnet', 'eth'],
  ),
  builtIn(
    [10, 'OP Mainnet', 'oeth', 'Ether', 'ETH', 'optimistic.etherscan.io'],
    ['mainnet.optimism.io', 'optimism-rpc.publicnode.com', 'opt-mainnet', 'oeth'],
  ),
  builtIn(
    [56, 'BNB Chain', 'bnb', 'BNB', 'BNB', 'bscscan.com'],
    ['bsc-rpc.publicnode.com', '56.rpc.thirdweb.com', 'bnb-mainnet', 'bnb'],
  ),
  builtIn(
    [100, 'Gnosis', 'gno', 'xDAI', 'XDAI', 'gnosisscan.io'],
    ['rpc.gnosischain.com', 'gnosis-rpc.publicnode.com', 'gnosis-mainnet', 'gno'],
  ),
  builtIn(
    [137, 'Polygon', 'matic', 'POL', 'POL', 'polygonscan.com'],
    ['polygon.drpc.org', 'polygon-bor-rpc.publicnode.com', 'polygon-mainnet', 'pol'],
  ),
  builtIn(
    [8453, 'Base', 'base', 'Ether', 'ETH', 'basescan.org'],
    ['mainnet.base.org', 'base-rpc.publicnode.com', 'base-mainnet', 'base'],
  ),
  builtIn(
    [42161, 'Arbitrum One', 'arb1', 'Ether', 'ETH', 'arbiscan.io'],
    ['arb1.arbitrum.io/rpc', 'arbitrum-one-rpc.publicnode.com', 'arb-mainnet', 'arb1'],
  ),
  builtIn(
    [43114, 'Avalanche', 'avax', 'Avalanche', 'AVAX', 'snowtrace.io'],
    ['api.avax.network/ext/bc/C/rpc', 'avalanche-c-chain-rpc.publicnode.com', 'avax-mainnet', 'avax'],
  ),
  builtIn(
    [11155111, 'Sepolia', 'sep', 'Sepolia Ether', 'ETH', 'sepolia.etherscan.io'],
    ['ethereum-sepolia-rpc.publicnode.com', '11155111.rpc.thirdweb.com', 'eth-sepolia', 'sep'],
  ),
  builtIn(
    [84532, 'Base Sepolia', 'basesep', 'Sepolia Ether', 'ETH', 'sepolia.basescan.org'],
    ['sepolia.base.org', 'base-sepolia-rpc.publicnode.com', 'base-sepolia', 'basesep'],
  ),
]

/** The ten chains with the user's edits laid over them, then the user's own. */
export function mergeChains(saved: readonly Chain[]): Chain[] {
  return [...new Map([...builtInChains, ...saved].map((chain) => [chain.id, chain])).values()]
}

export function nodeUrls(chain: Chain, key: string): string[] {
  return key && chain.keyedRpcUrl
    ? [chain.keyedRpcUrl.replace('{key}', encodeURIComponent(key)), ...chain.rpcUrls]
    : chain.rpcUrls
}

export const explorerLink = (
  chain: Chain | undefined,
  kind: 'address' | 'tx',
  value: string,
): string | undefined =>
  chain?.explorerUrl && `${chain.explorerUrl.replace(/\/$/, '')}/${kind}/${encodeURIComponent(value)}`

/** The id that sites are told, and by which addresses are known. Only a rehearsal's can differ from its own. */
export const copiedId = ({ id, rehearsal }: Chain): number => rehearsal?.copies ?? id

/** For words that stand where no mark does. A rehearsal's own name may be anything, even that of the chain it copies. */
export const markedName = ({ name, rehearsal }: Chain): string => (rehearsal ? `${name} (rehearsal)` : name)

export const usesGateway = ({ backend, rehearsal }: Chain): boolean =>
  !rehearsal && (backend === 'auto' || backend === 'gateway')

export const usesService = (chain: Chain): chain is Chain & { serviceUrl: string } =>
  !chain.rehearsal &&
  (chain.backend === 'auto' || chain.backend === 'service') &&
  chain.serviceUrl !== undefined

export const usesServer = (chain: Chain): boolean => usesGateway(chain) || usesService(chain)
