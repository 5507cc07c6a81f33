import { authorisedTransfer } from './authorisedTransfer'
import { accessControl, ownable, proxy, votes } from './control'
import { cowOrder } from './cow'
import { disperse } from './disperse'
import { governor, timelock } from './governance'
import { aggregate, moduleCall, multicall } from './multicall'
import type { Reader } from './reader'
import { vault } from './vault'
import { wrappedCoin } from './wrappedCoin'

/** For particular protocols. They come first in the order of trust. */
export const ownReaders: readonly Reader[] = [cowOrder]

/** For any address. */
export const standardReaders: readonly Reader[] = [
  wrappedCoin,
  vault,
  ownable,
  accessControl,
  proxy,
  votes,
  multicall,
  aggregate,
  moduleCall,
  timelock,
  governor,
  disperse,
  authorisedTransfer,
]
