// A Safe keeps to itself what its calls returned, so they are made again, one by one.
import type { Abi, Address } from 'viem'
import { isKind } from '../../../core/errors'
import { moduleBlock, resultForModule, type SimulatedBlock } from '../../../node/simulate'
import type { Action } from '../../../safe/decode'
import type { Effects } from '../../../safe/effects'
import { explainRevert } from '../../../safe/revert'
import { type Stage, stranger } from './stage'

/** The calls that the Safe itself makes. */
const callsOf = (action: Action): Action[] =>
  action.kind === 'batch' ? action.actions.flatMap(callsOf) : [action]

async function replay(
  { run }: Stage,
  earlier: SimulatedBlock[],
  action: Action,
): Promise<{ action: Action; result: ReturnType<typeof resultForModule> }[]> {
  const actions = callsOf(action)
  const block = moduleBlock(
    action.account,
    stranger,
    actions.map(({ call }) => call),
  )
  // The outcome is known already, so a refusal here costs only the detail.
  const results = await run([...earlier, block], stranger).catch((error: unknown) =>
    isKind(error, 'node-refused', 'bad-reply') ? [] : Promise.reject(error),
  )
  return (results.at(-1) ?? []).map((result, index) => ({
    action: actions[index] as Action,
    result: resultForModule(result),
  }))
}

/** Nothing if no single call fails. `balance` is the coin that the Safe has when its turn comes. */
export async function findReason(
  stage: Stage,
  earlier: SimulatedBlock[],
  action: Action,
  balance: bigint,
  errors?: Abi,
): Promise<string | undefined> {
  const results = await replay(stage, earlier, action)
  const index = results.findIndex(({ result }) => result?.[0] === false)
  const returned = results[index]?.result?.[1]
  if (!returned) return undefined
  const sent = results.slice(0, index + 1).reduce((sum, each) => sum + each.action.call.value, 0n)
  const reason =
    returned === '0x' && sent > balance
      ? 'it sends more than the Safe holds'
      : explainRevert(returned, errors)
  return results.length > 1 ? `call ${index + 1}: ${reason}` : reason
}

/** The tokens that answer a transfer or an approval with false. It is asked only if the effects differ from the calls. */
export async function findRefusing(
  stage: Stage,
  earlier: SimulatedBlock[],
  action: Action,
  { assets, grants, tokens }: Effects,
): Promise<Address[]> {
  const calls = callsOf(action).filter(({ call }) => tokens[call.to]?.standard === 'erc20')
  const left = new Map(assets.map(({ token, amount }) => [token, amount]))
  for (const each of calls)
    if (each.kind === 'transfer') left.set(each.call.to, (left.get(each.call.to) ?? 0n) + each.amount)
  const isInDoubt = (each: Action): boolean =>
    each.kind === 'transfer'
      ? left.get(each.call.to) !== 0n
      : each.kind === 'grant' && calls.length === callsOf(action).length && grants.length === 0
  if (!calls.some(isInDoubt)) return []
  return (await replay(stage, earlier, action)).flatMap(({ action: { kind, call }, result }) =>
    (kind === 'transfer' || kind === 'grant') && result?.[0] && /^0x0{64}$/.test(result[1]) ? [call.to] : [],
  )
}
