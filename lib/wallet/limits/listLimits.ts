import type { Address } from 'viem'
import { unique } from '../../core/lists'
import type { AddedSafe } from '../../domain/safes'
import type { Node } from '../../node/node'
import { pinTo } from '../../node/send'
import { readLimitsOf, readModuleCode, readSpenders } from '../../node/spendingLimits'
import { enabledModules, modulesToEnable } from '../../safe/allowanceModules'
import type { Limit } from '../../safe/spendingLimits'
import type { Tokens } from '../../safe/tokens'
import { type Engine, nodeOf } from '../engine'
import { describeTokens } from '../review/describeTokens'
import { refreshSafe } from '../safes/refreshSafe'

export type LimitsModule = {
  address: Address
  version: string
  isEnabled: boolean
  hasPublishedCode: boolean
}

export type Limits = {
  /** The Safe's own, or else the one that a first limit would enable. With none, the network has no such module. */
  modules: LimitsModule[]
  /** Those in a module that is not enabled cannot be spent, and come back with it. */
  limits: Limit[]
  tokens: Tokens
}

async function findModules(node: Node, { chainId, state }: AddedSafe): Promise<LimitsModule[]> {
  const found: LimitsModule[] = []
  const enabled = enabledModules(state.modules)
  for (const module of unique([...enabled, ...modulesToEnable(chainId)])) {
    const { address, version } = module
    const isEnabled = enabled.includes(module)
    if (!isEnabled && found.length > 0) break
    const code = await readModuleCode(node, module)
    if (code !== 'none') found.push({ address, version, isEnabled, hasPublishedCode: code === 'published' })
  }
  return found
}

/** `safe` has just been read, and its limits are read at the same block. */
export async function limitsOf(engine: Engine, safe: AddedSafe): Promise<Limits> {
  const node = pinTo(nodeOf(engine, safe.chainId), safe.state.block)
  const modules = await findModules(node, safe)
  const lists = modules.map(async ({ address }) =>
    readLimitsOf(node, safe.safe, address, await readSpenders(node, safe.safe, address)),
  )
  const limits = (await Promise.all(lists)).flat()
  const tokens = unique(limits.flatMap(({ token }) => token ?? []))
  return { modules, limits, tokens: await describeTokens(engine, { chainId: safe.chainId, tokens }) }
}

export const listLimits = async (engine: Engine, input: { safe: string }): Promise<Limits> =>
  limitsOf(engine, await refreshSafe(engine, input.safe))
