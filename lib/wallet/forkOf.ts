import { nodeUrls } from '../core/chains'
import { askIfFork, type Fork, isForkUrl } from '../node/forks'
import { chainOf, type Engine, nodeOf, settingsOf } from './engine'

/** The fork that a chain's node is set to, if it is one. */
export const forkOf = async (engine: Engine, chainId: number): Promise<Fork | undefined> =>
  nodeUrls(chainOf(engine, chainId), settingsOf(engine).nodeKey).some(isForkUrl)
    ? { copiedUpTo: 0n }
    : askIfFork(nodeOf(engine, chainId))
