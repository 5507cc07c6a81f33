// Anyone can execute a signed transaction from a contract of their own, after moving the Safe's tokens in the same breath. The
// Safe's event marks only where its execution ends, so the beginning has to be worked out.
import type { Address, Hex } from 'viem'
import { callsContracts, decodeCall, flatten } from '../../safe/decode'
import type { Log } from '../../safe/events'
import { beginningIn } from '../../safe/executedTransaction'
import { decodeMultiSend } from '../../safe/multiSend'
import type { Call } from '../../safe/transactions'
import type { AddedSafe } from '../safes'
import type { Movement } from './ledger'
import { loggedMovements } from './movements'

/** A log that an execution must have made. With no `token` it is the Safe's receipt of its own coin. */
export type Expected = { token?: Address; to: Address }

/** Nothing for a call to a contract, which can move anything. */
export function logsExpectedOf({ safe, state }: AddedSafe, call: Call): Expected[] | undefined {
  const actions = flatten(decodeCall(call, safe, state.libraries))
  if (callsContracts(actions) || actions.some(({ kind }) => kind === 'execute')) return undefined
  return actions.flatMap((action): Expected[] => {
    if (action.kind === 'coin' || action.kind === 'rejection')
      return action.call.to === safe ? [{ to: safe }] : []
    const isTransfer = action.kind === 'transfer' || action.kind === 'nft'
    return isTransfer && [action.from, action.to].includes(safe)
      ? [{ token: action.call.to, to: action.to }]
      : []
  })
}

/** Whether the chain transaction does nothing but execute: straight at the Safe, or as "Execute all" does. */
export function onlyExecutes(
  { safe, state }: AddedSafe,
  { to, input }: { to?: Address; input: Hex },
): boolean {
  if (to === safe) return true
  return (
    to !== undefined &&
    state.libraries.includes(to) &&
    decodeMultiSend(input)?.every((call) => call.to === safe && call.data !== '0x') === true
  )
}

/** The first of `logs` that belongs to the execution which ends them. Nothing if that cannot be told. */
export function firstOwnLog(
  safe: Address,
  logs: readonly Log[],
  expected: readonly Expected[] | undefined,
): number | undefined {
  const beginning = beginningIn(safe, logs)
  if (beginning >= 0) return beginning
  if (!expected) return undefined
  const fits =
    ({ token, to }: Expected) =>
    (movement: Movement) =>
      movement.token === token && movement.to === to
  const moved = logs.map((log) => loggedMovements(safe, [log]))
  let start = logs.length
  for (const each of expected.toReversed()) {
    start = moved.findLastIndex((movements, index) => index < start && movements.some(fits(each)))
    if (start < 0) return undefined
  }
  return start
}
