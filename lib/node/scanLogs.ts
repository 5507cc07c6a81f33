import { isKind } from '../core/errors'
import { largest } from '../core/lists'
import { getLogs, type LogFilter, type MinedLog } from './chain'
import type { Node } from './node'
import { inBulk, pinTo } from './send'

export type Stretch = { from: bigint; to: bigint; logs: MinedLog[] }

/** Three refusals narrow it to 10,000 blocks, which is the commonest cap. */
const firstSpan = 640_000n

/** The widest range that each node took when it last refused a wider one. */
const spans = new WeakMap<Node['request'], bigint>()

/**
 * Reads logs backwards from block `to` down to `from`, newest first. Nodes limit ranges and result
 * counts in ways that no error code tells, so any refusal narrows the range, and success widens it again.
 * A rate limit is no refusal: narrowing would only make more requests.
 */
export async function* scanLogs(
  node: Node,
  filters: readonly LogFilter[],
  from: bigint,
  to: bigint,
): AsyncGenerator<Stretch> {
  const scanner = inBulk(pinTo(node, to))
  let span = spans.get(node.request) ?? firstSpan
  let streak = 0
  for (let top = to; top >= from; ) {
    const bottom = largest(from, top - span + 1n)
    let logs: MinedLog[]
    try {
      logs = (await Promise.all(filters.map((filter) => getLogs(scanner, filter, bottom, top)))).flat()
    } catch (error) {
      // Some nodes time out on a wide range in place of refusing it, so only a narrow one proves them down.
      const mayBeTooWide =
        isKind(error, 'node-refused') || (isKind(error, 'node-unreachable') && top - bottom >= 10_000n)
      if (bottom === top || !mayBeTooWide) throw error
      span = largest(1n, (top - bottom + 1n) / 4n)
      spans.set(node.request, span)
      streak = 0
      continue
    }
    logs.sort((a, b) => Number(b.blockNumber - a.blockNumber) || b.logIndex - a.logIndex)
    yield { from: bottom, to: top, logs }
    top = bottom - 1n
    if (++streak % 4 === 0) spans.set(node.request, span * 2n)
    span = spans.get(node.request) ?? span
  }
}
