// Written by `npm run generate`.
import type { Obstacle } from './networkFacts'

export const obstructed: Record<number, Obstacle | undefined> = {
  232: 'zksync',
  280: 'zksync',
  282: 'zksync',
  300: 'zksync',
  324: 'zksync',
  388: 'zksync',
  2741: 'zksync',
  4217: 'no-coin',
  11124: 'zksync',
  37111: 'zksync',
  42431: 'no-coin',
  50104: 'zksync',
  61166: 'zksync',
  543210: 'zksync',
  810180: 'zksync',
  4457845: 'zksync',
  531050104: 'zksync',
}
