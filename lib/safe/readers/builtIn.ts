import { authorisedTransfer } from './authorisedTransfer'
import { accessControl, ownable, proxy, votes } from './control'
import { disperse } from './disperse'
import { governor, timelock } from './governance'
import { metaTransaction } from './metaTransaction'
import { aggregate, moduleCall, multicall } from './multicall'
import { allowanceModule } from './protocols/allowanceModule'
import { cowEthFlow, cowOrder, cowSettlement } from './protocols/cow'
import { lifiBridge } from './protocols/lifi'
import { universalRouter } from './protocols/router/universalRouter'
import { seaportCalls } from './protocols/seaport/calls'
import { seaportOrders } from './protocols/seaport/typedOrders'
import { delegateRegistry, snapshot } from './protocols/snapshot'
import { zodiacDelay } from './protocols/zodiac/delay'
import { zodiacModifier } from './protocols/zodiac/modifier'
import { zodiacRoles } from './protocols/zodiac/roles'
import type { Reader } from './reader'
import { redemptionRequest } from './redemptionRequest'
import { routerPayments } from './routerPayments'
import { vault } from './vault'
import { wrappedCoin } from './wrappedCoin'

/** For particular protocols. They come first in the order of trust. */
export const ownReaders: readonly Reader[] = [
  universalRouter,
  cowOrder,
  cowSettlement,
  cowEthFlow,
  seaportOrders,
  seaportCalls,
  zodiacRoles,
  zodiacDelay,
  zodiacModifier,
  allowanceModule,
  snapshot,
  delegateRegistry,
  lifiBridge,
]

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
  routerPayments,
  authorisedTransfer,
  metaTransaction,
  redemptionRequest,
]

/** All that reads a contract by its selectors alone. */
export const unboundReaders: readonly Reader[] = [...ownReaders, ...standardReaders]
