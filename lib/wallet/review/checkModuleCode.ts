import type { Address } from 'viem'
import { messageOf } from '../../core/errors'
import { unique } from '../../core/lists'
import { readModuleCode } from '../../node/spendingLimits'
import { allowanceModuleAt } from '../../safe/allowanceModules'
import type { Action } from '../../safe/decode'
import { caution, note, type Risk } from '../../safe/risks/risk'
import type { Sources } from './sources'

/** The contracts that the calls use or enable. */
export const contractsIn = (actions: readonly Action[]): Address[] =>
  actions.map((action) =>
    action.kind === 'setting' && action.setting.change === 'enable-module'
      ? action.setting.target
      : action.call.to,
  )

/** A reading knows Safe's Allowance module by its address alone, so its code is compared here. */
export async function checkModuleCode(
  { node, isPreview }: Sources,
  contracts: readonly Address[],
): Promise<Risk[]> {
  if (!node || isPreview) return []
  const checks = unique(contracts).map(async (address): Promise<Risk[]> => {
    const module = allowanceModuleAt(address)
    try {
      if (!module || (await readModuleCode(node, module)) === 'published') return []
    } catch (error) {
      return [
        note('unchecked', 'The code of the Allowance module was not checked', messageOf(error), address),
      ]
    }
    const why = `On this network, the address of Safe's Allowance module holds other code, which may not keep to any limit. The address is ${address}.`
    return [caution('module-code', 'This is not the module that Safe published', why, address)]
  })
  return (await Promise.all(checks)).flat()
}
