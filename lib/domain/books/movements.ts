// What moved in one stretch of a chain transaction's logs.
import { type Address, zeroAddress } from 'viem'
import { addressInWord } from '../../core/addresses'
import { decodeCall, flatten } from '../../safe/decode'
import { type Log, safeTopics } from '../../safe/events'
import { movementsIn } from '../../safe/tokenEvents'
import { tokenTopics } from '../../safe/tokens'
import type { Call } from '../../safe/transactions'
import { isSameMovement, type Movement } from './ledger'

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

/** Many contracts log WETH's two events. One is a wrapping only if as much of the coin went the other way. */
export function wrappings(safe: Address, logs: readonly Log[], known: readonly Movement[]): Movement[] {
  return logs.flatMap(({ address: token, topics, data }): Movement[] => {
    const [topic, account] = topics
    const isDeposit = topic === tokenTopics.deposit
    if (!isDeposit && topic !== tokenTopics.withdrawal) return []
    if (topics.length !== 2 || data.length !== 66 || !account || addressInWord(account) !== safe) return []
    const [from, to] = isDeposit ? [token, safe] : [safe, token]
    const amount = BigInt(data)
    const isPaidFor = known.some((each) => isSameMovement(each, { from: to, to: from, amount }))
    const hasTransfer = known.some(
      (each) => each.token === token && [zeroAddress, token].includes(isDeposit ? each.from : each.to),
    )
    return isPaidFor && !hasTransfer ? [{ token, from, to, amount }] : []
  })
}
