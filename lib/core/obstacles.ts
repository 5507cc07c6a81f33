// The networks that Safe has deployed to, and on which Shards cannot work.
import type { Obstacle } from './networkFacts'
import { obstructed } from './obstacles.generated'

const obstacles: Record<Obstacle, string> = {
  zksync: "Safe uses zkSync's own build of its contracts here, which Shards does not handle.",
  'no-coin': 'It has no token of its own and pays fees in stablecoins, which Shards does not handle.',
}

export function obstacleOn(chainId: number): string | undefined {
  const kind = obstructed[chainId]
  return kind && obstacles[kind]
}

/** What to tell someone who lacks this network. */
export function adviceOnMissing(chainId: number): string {
  const obstacle = obstacleOn(chainId)
  return obstacle ? `That network cannot work. ${obstacle}` : 'Add it under Networks in the options.'
}
