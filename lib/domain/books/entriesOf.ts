// Turns one chain transaction into a Safe's entries. Each of the Safe's own events ends a stretch of logs, and owns what it moved there.
import { type Address, type Hex, zeroAddress } from 'viem'
import { addressInWord } from '../../core/addresses'
import { type Log, readExecution, safeTopics } from '../../safe/events'
import {
  candidatesInInput,
  candidatesInLogs,
  type Executed,
  matchExecution,
  moduleCallIn,
  signersOf,
} from '../../safe/executedTransaction'
import type { Call, SafeTransaction } from '../../safe/transactions'
import { type AddedSafe, domainOf } from '../safes'
import { allowanceSpendIn } from './allowanceSpends'
import { beyond, isSameMovement, type LedgerEntry, type Movement } from './ledger'
import { coinPaidBy, loggedMovements, wrappings } from './movements'
import { type Expected, firstOwnLog, logsExpectedOf, onlyExecutes } from './ownLogs'

export type MinedTransaction = {
  hash: Hex
  from: Address
  to?: Address
  value: bigint
  input: Hex
  succeeded: boolean
  block: bigint
  index: number
  timestamp: number
  fee: bigint
  logs: Log[]
}

/** `near` is a guess at the nonce, which only saves work. */
type Context = { safe: AddedSafe; mined: MinedTransaction; near: bigint }

type Part = Omit<LedgerEntry, 'id'>

function paidBy({ safe, state }: AddedSafe, call: Call | undefined, hasFailed: boolean): Omit<Part, 'cause'> {
  if (hasFailed) return { call, hasFailed, movements: [] }
  return { call, ...(call ? coinPaidBy(safe, call, state.libraries) : { movements: [], mayHideCoin: true }) }
}

/** The event's last word is what the Safe repaid for gas. */
function refundOf(
  safe: Address,
  { from: sender }: MinedTransaction,
  { gasToken, refundReceiver }: SafeTransaction,
  { data }: Log,
): Movement | undefined {
  const amount = BigInt(`0x${data.slice(-64)}`)
  const to = refundReceiver === zeroAddress ? sender : refundReceiver
  const token = gasToken === zeroAddress ? undefined : gasToken
  return amount > 0n && to !== safe ? { token, from: safe, to, amount, isRefund: true } : undefined
}

/** A token has logged its refund already. */
function withRefund(movements: Movement[], refund: Movement | undefined): Movement[] {
  if (!refund?.token) return refund ? [...movements, refund] : movements
  const index = movements.findLastIndex((each) => isSameMovement(each, refund))
  return index < 0 ? movements : movements.with(index, refund)
}

const withWrappings = (safe: AddedSafe, logs: readonly Log[], part: Part): Part => ({
  ...part,
  movements: [...part.movements, ...wrappings(safe, logs, part)],
})

function executedIn({ safe, mined, near }: Context, logs: readonly Log[], hash: Hex): Executed | undefined {
  const logged = candidatesInLogs(safe.safe, logs)
  const candidates = logged.length > 0 ? logged : candidatesInInput(mined.input)
  // A server or a receipt can be ahead of the Safe's stored state.
  return matchExecution(domainOf(safe), candidates, { hash, near, highest: safe.state.nonce + 100n })
}

/** What others moved before an execution, and what it moved itself. */
function divide(
  { safe, mined }: Context,
  logs: readonly Log[],
  expected: Expected[] | undefined,
): { before: Part; own: Movement[]; isShared: boolean } {
  const start = onlyExecutes(safe, mined) ? 0 : firstOwnLog(safe.safe, logs, expected)
  const own = loggedMovements(safe.safe, logs.slice(start))
  const before: Part = { cause: 'others', movements: loggedMovements(safe.safe, logs.slice(0, start ?? 0)) }
  return { before, own, isShared: start === undefined && own.length > 0 }
}

async function byOwners(context: Context, logs: readonly Log[], end: Log): Promise<Part[] | undefined> {
  const { safe, mined } = context
  const execution = readExecution(safe.safe, end)
  if (!execution) return undefined
  const { safeTxHash, succeeded } = execution
  const { transaction, signatures } = executedIn(context, logs, safeTxHash) ?? {}
  context.near = transaction ? transaction.nonce + 1n : context.near
  const paid = paidBy(safe, transaction, !succeeded)
  const refund =
    transaction && safe.state.version !== '1.0.0' ? refundOf(safe.safe, mined, transaction, end) : undefined
  const expected = succeeded ? transaction && logsExpectedOf(safe, transaction) : []
  const { before, own, isShared } = divide(
    context,
    logs,
    refund?.token ? expected && [...expected, refund] : expected,
  )
  const part: Part = {
    ...paid,
    cause: 'owners',
    safeTxHash,
    nonce: transaction?.nonce,
    signers: signatures && (await signersOf(safeTxHash, signatures)),
    movements: withRefund([...paid.movements, ...own], refund),
    isShared,
  }
  return [before, withWrappings(safe, logs, part)]
}

function byModule(context: Context, logs: readonly Log[], end: Log, next?: Log): Part[] | undefined {
  const { safe } = context
  const [topic, word] = end.topics
  const hasFailed = topic === safeTopics.moduleFailure
  if (!word || (!hasFailed && topic !== safeTopics.moduleSuccess)) return undefined
  const module = addressInWord(word)
  const spend = allowanceSpendIn(next, { safe: safe.safe, module })
  const paid = spend ? { movements: spend.coin } : paidBy(safe, moduleCallIn(safe.safe, logs), hasFailed)
  const { before, own } = divide(context, logs, hasFailed ? [] : spend?.expected)
  const movements = [...paid.movements, ...own]
  return [
    before,
    withWrappings(safe, logs, {
      ...paid,
      cause: 'module',
      module,
      beneficiary: spend?.beneficiary,
      movements,
    }),
  ]
}

/** Safe 1.0.0 logs no success, so only a call straight to it shows that the owners acted. */
function unlogged({ safe, mined }: Context): Part | undefined {
  const [direct] =
    mined.to === safe.safe && mined.input.startsWith('0x6a761202') ? candidatesInInput(mined.input) : []
  if (!direct) return undefined
  const { to, value, data, operation } = direct.fields
  const paid = paidBy(safe, { to, value, data, operation }, false)
  return {
    ...paid,
    cause: 'owners',
    movements: [...paid.movements, ...loggedMovements(safe.safe, mined.logs)],
  }
}

async function partsOf(context: Context): Promise<Part[]> {
  const { safe } = context.safe
  const { logs } = context.mined
  const parts: Part[] = []
  let start = 0
  for (const [index, end] of logs.entries()) {
    if (end.address !== safe) continue
    // It may be logged before the Safe is funded or used in the same transaction, and so owns no logs.
    if (end.topics[0] === safeTopics.setup) parts.push({ cause: 'creation', movements: [] })
    const stretch = logs.slice(start, index)
    const found = (await byOwners(context, stretch, end)) ?? byModule(context, stretch, end, logs[index + 1])
    if (!found) continue
    parts.push(...found)
    start = index + 1
  }
  const old = start === 0 ? unlogged(context) : undefined
  return [
    ...parts,
    old
      ? withWrappings(context.safe, logs, old)
      : { cause: 'others', movements: loggedMovements(safe, logs.slice(start)) },
  ]
}

/** Oldest first. A transaction that reverted did nothing. */
export async function entriesOf(
  safe: AddedSafe,
  mined: MinedTransaction,
  near: bigint,
): Promise<LedgerEntry[]> {
  const { hash: txHash, from, to, value, timestamp, block, index: transaction } = mined
  if (!mined.succeeded) return []
  const parts = await partsOf({ safe, mined, near })
  // A Safe logs nothing of what comes with a call, and before 1.3.0 of nothing that comes.
  const sent = to === safe.safe && value > 0n ? [{ from, to, amount: value }] : []
  const unloggedCoin = beyond(
    sent,
    parts.flatMap(({ movements }) => movements),
  )
  const all: Part[] = [{ cause: 'others', movements: unloggedCoin }, ...parts]
  const kept = all.filter(({ cause, movements }) => cause !== 'others' || movements.length > 0)
  const firstOwn = kept.find(({ cause }) => cause !== 'others')
  return kept.map((part, entry) => ({
    ...part,
    id: `${txHash} ${entry}`,
    txHash,
    timestamp,
    place: { block, transaction, entry },
    fee: part === firstOwn ? { amount: mined.fee, payer: from } : undefined,
  }))
}
