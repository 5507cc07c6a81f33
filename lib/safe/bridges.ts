import { toFunctionSelector } from 'viem'
import type { Call } from './transactions'

/** The OP Stack's, Arbitrum's, Polygon's and Gnosis' own bridges, Circle's CCTP, Across and LayerZero's tokens. */
const bridging = [
  'depositETH(uint32,bytes)',
  'depositETHTo(address,uint32,bytes)',
  'depositERC20(address,address,uint256,uint32,bytes)',
  'depositERC20To(address,address,address,uint256,uint32,bytes)',
  'bridgeETH(uint32,bytes)',
  'bridgeETHTo(address,uint32,bytes)',
  'bridgeERC20(address,address,uint256,uint32,bytes)',
  'bridgeERC20To(address,address,address,uint256,uint32,bytes)',
  'depositTransaction(address,uint256,uint64,bool,bytes)',
  'depositEth()',
  'outboundTransfer(address,address,uint256,uint256,uint256,bytes)',
  'createRetryableTicket(address,uint256,uint256,address,address,uint256,uint256,bytes)',
  'depositFor(address,address,bytes)',
  'depositEtherFor(address)',
  'relayTokens(address,address,uint256)',
  'depositForBurn(uint256,uint32,bytes32,address)',
  'depositForBurn(uint256,uint32,bytes32,address,bytes32,uint256,uint32)',
  'depositV3(address,address,address,address,uint256,uint256,uint256,address,uint32,uint32,uint32,bytes)',
  'send((uint32,bytes32,uint256,uint256,bytes,bytes,bool),(uint256,uint256),address)',
]

/** By its function alone, which is enough for a hint and for no verdict. */
export const looksLikeBridging = ({ data }: Call): boolean =>
  bridging.some((signature) => data.startsWith(toFunctionSelector(signature)))
