import { type Hex, numberToHex, withRetry } from 'viem'
import { failure, isKind, messageOf } from '../core/errors'
import { revertReason } from '../safe/revert'
import type { Node } from './node'

/** The same node, with every read of state made at `block`. */
export const pinTo = (node: Node, block: bigint): Node => ({ ...node, block })

/** The same node, for work of many requests that must not hold up a person's own. */
export const inBulk = (node: Node): Node => ({ ...node, lane: 'bulk' })

export const blockTagOf = ({ block }: Node): Hex | 'latest' =>
  block === undefined ? 'latest' : numberToHex(block)

// No code marks either, and each client has words of its own.
const notYetWords =
  /(header|block)\b.* not found|unknown block|block.?out.?of.?range|beyond (the )?current head|unfinalized data/i
const droppedWords = /missing trie node|historical state|state\b.* (not |un)available|pruned/i

const catchingUp = { retryCount: 3, delay: 300 }

const says = (error: unknown, words: RegExp): boolean =>
  isKind(error, 'node-refused') && !revertReason(error) && words.test(messageOf(error))

/**
 * Asks one of Shards' own questions. That a node lacks the pinned block says nothing of the question, so it is never
 * 'node-refused': a block that is yet to come gives 'node-unreachable', and one whose state is gone 'not-possible'.
 */
export async function send(node: Node, method: string, params?: unknown): Promise<unknown> {
  const { block, lane = 'own' } = node
  const request = (): Promise<unknown> => node.request(method, params, lane)
  if (block === undefined) return request()
  try {
    // Behind a load balancer, the next request may reach a server that has the block.
    return await withRetry(request, { ...catchingUp, shouldRetry: ({ error }) => says(error, notYetWords) })
  } catch (cause) {
    if (says(cause, notYetWords))
      throw failure('node-unreachable', `The node has not reached block ${block} yet.`, { cause })
    if (says(cause, droppedWords))
      throw failure('not-possible', `The node no longer has the state of block ${block}.`, { cause })
    throw cause
  }
}
