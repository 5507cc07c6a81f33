import { nodeUrls } from '../core/chains'
import { askIfFork, type Fork, isForkUrl } from '../node/forks'
import { chainOf, nodeOf, settingsOf, type Wallet } from './wallet'

/** The fork that a chain's node is set to, if it is one. */
export const forkOf = async (wallet: Wallet, chainId: number): Promise<Fork | undefined> =>
  nodeUrls(chainOf(wallet, chainId), settingsOf(wallet).nodeKey).some(isForkUrl)
    ? { copiedUpTo: 0n }
    : askIfFork(nodeOf(wallet, chainId))
