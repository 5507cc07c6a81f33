// Which blocks can still be undone, and which have been.
import { numberToHex } from 'viem'
import * as z from 'zod/mini'
import { isKind } from '../core/errors'
import { hash, smallUint, uint } from '../core/schemas'
import type { BlockMark } from '../domain/safes'
import { ask, getBlock } from './chain'
import type { Node } from './node'

/** No reorganisation is expected to reach further down than this. */
export const reorganisationDepth = 128n

const replySchema = z.nullable(z.object({ number: uint, hash, timestamp: smallUint }))

/** Nothing if the node does not have the block, which some say with an error. */
export const findBlock = (node: Node, at: bigint | 'finalized'): Promise<BlockMark | undefined> =>
  ask(node, replySchema, 'eth_getBlockByNumber', at === 'finalized' ? at : numberToHex(at), false).then(
    (block) => block ?? undefined,
    (error: unknown) => (isKind(error, 'node-refused') ? undefined : Promise.reject(error)),
  )

/** The newest block that is final: by the node's word, or else by its depth below `head`. */
export const getFinalBlock = async (node: Node, head: bigint): Promise<bigint> =>
  (await findBlock(node, 'finalized'))?.number ?? head - reorganisationDepth

/** anvil and Hardhat are one server and cannot lag, so a head that they have lowered is a rewind. */
const headOfDevelopmentNode = (node: Node): Promise<bigint | undefined> =>
  ask(node, z.object({ latestBlockNumber: uint }), 'hardhat_metadata').then(
    ({ latestBlockNumber }) => latestBlockNumber,
    () => undefined,
  )

export const isDevelopmentNode = async (node: Node): Promise<boolean> =>
  (await headOfDevelopmentNode(node)) !== undefined

/** Whether the node's chain is proved not to hold `mark`. A node that is only behind proves nothing. */
export async function isReorganised(node: Node, mark: BlockMark): Promise<boolean> {
  const twin = await findBlock(node, mark.number)
  if (twin) return twin.hash !== mark.hash
  // No block is younger than one that descends from it.
  const head = await getBlock(node)
  if (head.number >= mark.number) return false
  return head.timestamp > mark.timestamp || ((await headOfDevelopmentNode(node)) ?? mark.number) < mark.number
}

/** How many blocks a node's logs may be behind its state. */
export const logsLag = 32n
