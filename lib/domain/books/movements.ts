// What moved in one stretch of a chain transaction's logs.
import { type Address, zeroAddress } from 'viem'
import { addressInWord } from '../../core/addresses'
import { decodeCall, flatten } from '../../safe/decode'
import { type Log, safeTopics } from '../../safe/events'
import { movementsIn } from '../../safe/tokenEvents'
import { tokenTopics } from '../../safe/tokens'
import type { Call } from '../../safe/transactions'
import type { AddedSafe } from '../safes'
import { isSameMovement, type LedgerEntry, type Movement } from './ledger'

const withdrawSelector = '0x2e1a7d4d'

/** The tokens' own logs, and the Safe's of what it received. */
export function loggedMovements(safe: Address, logs: readonly Log[]): Movement[] {
  return logs.flatMap((log): Movement[] => {
    const [topic, sender] = log.topics
    if (log.address === safe && topic === safeTopics.received && sender)
      return [{ from: addressInWord(sender), to: safe, amount: BigInt(log.data) }]
    return movementsIn(log).filter(({ from, to }) => from === safe || to === safe)
  })
}

/**
 * No log tells of the network's own token as it leaves. But a Safe's call succeeds whole or not at all, so one that succeeded
 * paid exactly its values. Only code that the Safe ran as its own can have paid more.
 */
export function coinPaidBy(
  safe: Address,
  call: Call,
  libraries: readonly Address[],
): { movements: Movement[]; mayHideCoin: boolean } {
  const own = flatten(decodeCall(call, safe, libraries)).filter(({ account }) => account === safe)
  // What a call through another Safe has this one do is an execution of its own.
  const nested = new Set(own.flatMap((action) => (action.kind === 'execute' ? flatten(action.action) : [])))
  const actions = own.filter((action) => !nested.has(action))
  return {
    movements: actions.flatMap(({ call: { to, value, operation } }) =>
      operation === 0 && value > 0n && to !== safe ? [{ from: safe, to, amount: value }] : [],
    ),
    mayHideCoin: actions.some(
      (action) =>
        (action.call.operation === 1 && action.kind === 'unknown') ||
        (action.kind === 'deploy' && action.value > 0n),
    ),
  }
}

/**
 * Many contracts log WETH's two events. One is a wrapping only if as much of the coin went the other way. A Safe before 1.3.0 does
 * not log the coin that comes back, and there its own `withdraw` has to do.
 */
export function wrappings(
  { safe, state }: AddedSafe,
  logs: readonly Log[],
  { call, movements: known }: Pick<LedgerEntry, 'call' | 'movements'>,
): Movement[] {
  return logs.flatMap(({ address: token, topics, data }): Movement[] => {
    const [topic, account] = topics
    const isDeposit = topic === tokenTopics.deposit
    if (!isDeposit && topic !== tokenTopics.withdrawal) return []
    if (topics.length !== 2 || data.length !== 66 || !account || addressInWord(account) !== safe) return []
    const [from, to] = isDeposit ? [token, safe] : [safe, token]
    const amount = BigInt(data)
    const [wrapped, coin] = [
      { token, from, to, amount },
      { from: to, to: from, amount },
    ]
    if (
      known.some(
        (each) => each.token === token && [zeroAddress, token].includes(isDeposit ? each.from : each.to),
      )
    )
      return []
    if (known.some((each) => isSameMovement(each, coin))) return [wrapped]
    const isAskedFor = (call ? flatten(decodeCall(call, safe, state.libraries)) : []).some(
      (action) => action.call.to === token && action.call.data === withdrawSelector + data.slice(2),
    )
    return !isDeposit && isAskedFor && !known.some((each) => each.to === safe) ? [wrapped, coin] : []
  })
}
