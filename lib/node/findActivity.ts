// Finds the logs that name a Safe. Where a node caps the range of logs and keeps old state, the Safe's nonce and balances tell
// which ranges are worth a look.
import { type Address, type Hex, padHex } from 'viem'
import { isKind } from '../core/errors'
import { safeAbi } from '../safe/abi'
import { executionTopics, safeTopics } from '../safe/events'
import { tokenTopics } from '../safe/tokens'
import { getLogs, type LogFilter, type MinedLog } from './chain'
import { account, mapRead, read, readAtOnce, readsPerCall } from './lens'
import type { Node } from './node'
import { type Stretch, scanLogs } from './scanLogs'
import { inBulk, pinTo } from './send'
import { balanceOf } from './tokens'

export type Subject = {
  safe: Address
  tokens: readonly Address[]
  /** Asks about `tokens` alone, for a node that wants a contract in every filter. */
  isNarrow: boolean
  /** Up to this many requests' worth of blocks are all read. Skipping misses what leaves the balances as they were. */
  plainUpTo: bigint
}

/** `isSkipped` marks a range over which the Safe's nonce and known balances stayed the same. */
export type Finding = Stretch & { isSkipped?: boolean }

/** An asset that changes this often with no log, as a rebasing token does, would have every range read. */
const mostSilentChanges = 3

function filtersFor({ safe, tokens, isNarrow }: Omit<Subject, 'plainUpTo'>): LogFilter[] {
  const word = padHex(safe.toLowerCase() as Hex)
  const { transfer, transferSingle, transferBatch } = tokenTopics
  const own = { address: safe, topics: [[...Object.values(executionTopics), ...Object.values(safeTopics)]] }
  // ERC-1155 names an operator first, so its parties stand one topic later.
  const transfers: LogFilter[] = [
    { topics: [transfer, word] },
    { topics: [[transfer, transferSingle, transferBatch], null, word] },
    { topics: [[transferSingle, transferBatch], null, null, word] },
  ]
  if (!isNarrow) return [own, ...transfers]
  return [
    own,
    ...(tokens.length > 0 ? transfers.slice(0, 2) : []).map((each) => ({ ...each, address: [...tokens] })),
  ]
}

/** One block is no range, so a refusal is of the filter itself. */
export const needsContract = (node: Node, safe: Address, block: bigint): Promise<boolean> =>
  getLogs(
    pinTo(node, block),
    filtersFor({ safe, tokens: [], isNarrow: false })[1] as LogFilter,
    block,
    block,
  ).then(
    () => false,
    (error: unknown) => isKind(error, 'node-refused') || Promise.reject(error),
  )

type State = (bigint | undefined)[] | undefined

/** The nonce, the Safe's own balance and each token's. Nothing if the node no longer has that block's state. */
const stateAt = (node: Node, { safe, tokens }: Subject, block: bigint): Promise<State> =>
  readAtOnce(inBulk(pinTo(node, block)), [
    read(safe, safeAbi, 'nonce'),
    mapRead(account(safe), ({ balance }) => balance),
    ...tokens.slice(0, readsPerCall - 2).map((token) => balanceOf(token, safe)),
  ]).then(
    ({ answers }) => answers.map((answer, index) => (index === 0 ? answer : (answer ?? 0n))),
    (error: unknown) => (isKind(error, 'rate-limited') ? Promise.reject(error) : undefined),
  )

const showsCreation = (safe: Address, logs: readonly MinedLog[]): boolean =>
  logs.some(({ address, topics }) => address === safe && topics[0] === safeTopics.setup)

async function* bisect(
  node: Node,
  subject: Subject,
  from: bigint,
  to: bigint,
  span: bigint,
): AsyncGenerator<Finding> {
  const { safe, tokens } = subject
  const contracts = [safe, safe, ...tokens]
  const silentChanges = contracts.map(() => 0)
  const changed = (before: State, after: State): number[] | undefined =>
    before &&
    after?.flatMap((value, index) =>
      value !== before[index] && (silentChanges[index] ?? 0) < mostSilentChanges ? [index] : [],
    )

  /** The blocks above `low`, up to `high`. */
  async function* search(low: bigint, before: State, high: bigint, after: State): AsyncGenerator<Finding> {
    const changes = changed(before, after)
    if (changes?.length === 0) return yield { from: low + 1n, to: high, logs: [], isSkipped: true }
    if (high - low > span && after) {
      const middle = (low + high) / 2n
      const between = await stateAt(node, subject, middle)
      yield* search(middle, between, high, after)
      return yield* search(low, before, middle, between)
    }
    const logged = new Set<Address>()
    for await (const stretch of scanLogs(node, filtersFor(subject), low + 1n, high)) {
      for (const { address } of stretch.logs) logged.add(address)
      yield stretch
    }
    for (const index of changes ?? [])
      if (index > 0 && !logged.has(contracts[index] as Address))
        silentChanges[index] = (silentChanges[index] ?? 0) + 1
  }

  // The first block of a chain holds no transaction.
  const low = from > 0n ? from - 1n : 0n
  const [before, after] = await Promise.all([stateAt(node, subject, low), stateAt(node, subject, to)])
  if (low < to) yield* search(low, before, to, after)
  if (from === 0n) yield { from, to: from, logs: [] }
}

async function* scanOrBisect(
  node: Node,
  subject: Subject,
  from: bigint,
  to: bigint,
): AsyncGenerator<Finding> {
  for await (const stretch of scanLogs(node, filtersFor(subject), from, to)) {
    yield stretch
    const span = stretch.to - stretch.from + 1n
    if (stretch.from - from > span * subject.plainUpTo)
      return yield* bisect(node, subject, from, stretch.from - 1n, span)
  }
}

/** Newest first. It ends at the Safe's creation, unless something was sent to its address before. */
export async function* findActivity(
  node: Node,
  subject: Subject,
  from: bigint,
  to: bigint,
): AsyncGenerator<Finding> {
  for await (const finding of scanOrBisect(node, subject, from, to)) {
    yield finding
    if (finding.from === 0n || !showsCreation(subject.safe, finding.logs)) continue
    const before = await stateAt(node, subject, finding.from - 1n)
    if (!before?.slice(1).some(Boolean)) return yield { from: 0n, to: finding.from - 1n, logs: [] }
  }
}
