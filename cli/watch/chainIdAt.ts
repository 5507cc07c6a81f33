import { keccak256, stringToBytes } from 'viem'
import { failure } from '../../lib/core/errors'
import { connectNode } from '../connectNode'
import type { StateFile } from './stateFile'

/** It is asked once and remembered, so that a node that is down at a restart raises an alarm, and does not end the watch. */
export async function chainIdAt(url: URL, state: StateFile): Promise<number> {
  const key = keccak256(stringToBytes(url.href))
  const known = state.notes().chains[key]
  if (known !== undefined) return known
  const { node } = await connectNode(url).catch((cause: unknown) =>
    Promise.reject(failure('node-unreachable', `--node ${url.host} does not answer as a node.`, { cause })),
  )
  state.note({ chains: { ...state.notes().chains, [key]: node.chainId } })
  return node.chainId
}
