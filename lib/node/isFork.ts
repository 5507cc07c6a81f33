import * as z from 'zod/mini'
import { CodedError, isKind } from '../core/errors'
import { ask } from './chain'
import type { Node } from './node'

const metadataSchema = z.nullable(z.object({ forkedNetwork: z.optional(z.unknown()) }))

/** How a proxy with a list of allowed methods turns down another one, when it sends no JSON-RPC error. */
const unknownMethodStatuses = [400, 403, 404, 405]

const lacksMethod = (error: unknown): boolean =>
  isKind(error, 'node-refused') ||
  (error instanceof CodedError &&
    error.kind === 'node-unreachable' &&
    unknownMethodStatuses.includes(error.status ?? 0))

/** Whether the node says that it runs a copy of a chain. It rejects when the node says nothing. */
export async function isFork(node: Node): Promise<boolean> {
  try {
    // anvil answers to Hardhat's name for this too.
    return Boolean((await ask(node, metadataSchema, 'hardhat_metadata'))?.forkedNetwork)
  } catch (error) {
    if (!lacksMethod(error)) throw error
    // A node that turns down every method has said nothing of this one.
    await node.request('eth_blockNumber')
    return false
  }
}

/** Tenderly's forks have no method that tells them from its real nodes, but they have hosts of their own. */
export const isForkUrl = (url: string): boolean => /^virtual\..+\.tenderly\.co$/.test(new URL(url).hostname)
