import { allowanceModuleAt } from './allowanceModules'
import type { Action } from './decode'
import { readCall } from './readCall'
import { addSpenderCall, allowanceModuleAbi, resetLimitCall } from './spendingLimits'
import { sameCalls } from './transactions'

/** The last call of a batch that sets one spending limit, if all the others only prepare that very limit. */
export function limitSetBy(
  actions: readonly Action[],
): { action: Action; enablesModule: boolean; resets: boolean } | undefined {
  const action = actions.at(-1)
  if (action?.kind !== 'read' || !allowanceModuleAt(action.call.to)) return undefined
  const decoded = readCall(allowanceModuleAbi, action.call.data)
  if (decoded?.functionName !== 'setAllowance') return undefined
  const limit = { module: action.call.to, spender: decoded.args[0], token: decoded.args[1] }
  const steps = actions.slice(0, -1).map((each) => {
    if (each.kind === 'setting')
      return each.setting.change === 'enable-module' && each.setting.target === limit.module && 'enable'
    if (sameCalls([each.call], [addSpenderCall(limit)])) return 'add'
    return sameCalls([each.call], [resetLimitCall(limit)]) && 'reset'
  })
  if (steps.includes(false) || actions.some(({ call }) => call.value > 0n)) return undefined
  return { action, enablesModule: steps.includes('enable'), resets: steps.includes('reset') }
}
