import { type Hex, padHex } from 'viem'
import { second } from '../../core/constants'
import { isKind } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import { getLogs, type LogFilter } from '../../node/chain'
import { readAll } from '../../node/lens'
import { scanLogs } from '../../node/scanLogs'
import { grantedAmount } from '../../node/tokens'
import { safeTopics } from '../../safe/events'
import { grantIn } from '../../safe/tokenEvents'
import { type Grant, grantKey, permit2, tokenTopics } from '../../safe/tokens'
import { tokensOf } from '../backends/backendsOf'
import { type Engine, nodeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'

/** `next` is the block to go on from. `isNarrow` says that the node would search known tokens only. */
export type Allowances = {
  found: { grant: Grant; amount: bigint }[]
  /** Given once, by a token that does not say whether it still stands. */
  unreadable: Grant[]
  next?: bigint
  isNarrow: boolean
}

const timePerPage = 5 * second

/** Events say where to look, and the tokens say what still stands. */
export async function findAllowances(
  engine: Engine,
  input: { safe: string; from?: bigint },
): Promise<Allowances> {
  const { chainId, safe, state } = await refreshSafe(engine, input.safe)
  const node = nodeOf(engine, chainId)
  const anywhere: LogFilter = {
    topics: [
      [tokenTopics.approval, tokenTopics.approvalForAll, tokenTopics.permit2Approval],
      padHex(safe.toLowerCase() as Hex),
    ],
  }
  const isNarrow = await getLogs(node, anywhere, state.block, state.block).then(
    () => false,
    (error: unknown) => isKind(error, 'node-refused') || Promise.reject(error),
  )
  const filters = [
    isNarrow ? { ...anywhere, address: [permit2 as Hex, ...tokensOf(engine, chainId)] } : anywhere,
    { address: safe, topics: [safeTopics.setup] },
  ]
  const deadline = Date.now() + timePerPage
  const seen: Grant[] = []
  let next: bigint | undefined
  for await (const { from, logs } of scanLogs(node, filters, 0n, input.from ?? state.block)) {
    for (const log of logs) seen.push(...[grantIn(log, safe) ?? []].flat())
    next = from === 0n || logs.some(({ topics }) => topics[0] === safeTopics.setup) ? undefined : from - 1n
    if (next === undefined || Date.now() > deadline) break
  }
  const grants = uniqueBy(seen, grantKey)
  const amounts = await readAll(
    node,
    grants.map((grant) => grantedAmount(grant, safe)),
  )
  return {
    found: grants.flatMap((grant, index) => (amounts[index] ? [{ grant, amount: amounts[index] }] : [])),
    unreadable: grants.filter((_, index) => amounts[index] === undefined),
    next,
    isNarrow,
  }
}
