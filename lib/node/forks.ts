import * as z from 'zod/mini'
import { CodedError, isKind } from '../core/errors'
import { orElse, uint } from '../core/schemas'
import { ask } from './chain'
import type { Node } from './node'
import { send } from './send'

const metadataSchema = z.nullable(
  z.object({ forkedNetwork: orElse(z.object({ forkBlockNumber: orElse(uint, 0n) }), undefined) }),
)

/** How a proxy with a list of allowed methods turns down another one, when it sends no JSON-RPC error. */
const unknownMethodStatuses = [400, 403, 404, 405]

const lacksMethod = (error: unknown): boolean =>
  isKind(error, 'node-refused') ||
  (error instanceof CodedError &&
    error.kind === 'node-unreachable' &&
    unknownMethodStatuses.includes(error.status ?? 0))

/** `copiedUpTo` is the last block that it shares with the chain that it copies, or 0 if it does not say. */
export type Fork = { copiedUpTo: bigint }

/** Nothing if the node does not say that it runs a copy of a chain. It rejects when the node does not answer. */
export async function askIfFork(node: Node): Promise<Fork | undefined> {
  try {
    // anvil answers to Hardhat's name for this too.
    const forked = (await ask(node, metadataSchema, 'hardhat_metadata'))?.forkedNetwork
    return forked && { copiedUpTo: forked.forkBlockNumber }
  } catch (error) {
    if (!lacksMethod(error)) throw error
    // A node that turns down every method has said nothing of this one.
    await send(node, 'eth_blockNumber')
    return undefined
  }
}

/** Tenderly's forks have no method that tells them from its real nodes, but they have hosts of their own. */
export const isForkUrl = (url: string): boolean => /^virtual\..+\.tenderly\.co$/.test(new URL(url).hostname)
