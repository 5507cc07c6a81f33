// The shapes of the generated lists of networks.

/** Of some networks only the id is known. `service` is its name in the hosted Transaction Service's URL. */
export type NetworkFacts = {
  id: number
  name?: string
  coin?: [name: string, symbol: string]
  rpcUrls?: string[]
  explorerUrl?: string
  service?: string
  isTestnet?: boolean
}

export type Obstacle = 'zksync' | 'no-coin'
