// The Safe's own `isValidSignature`. These reject when the node cannot tell, which is never the Safe's "no".

import { type Address, encodeFunctionData, type Hex, size, toFunctionSelector, zeroHash } from 'viem'
import { magicValue } from '../core/constants'
import { failure, toErrorData } from '../core/errors'
import { isRecord } from '../core/json'
import { hex } from '../core/schemas'
import { bytesValidatorAbi, hashValidatorAbi } from '../safe/abi'
import { revertReason } from '../safe/revert'
import { readAtOnce } from './lens'
import type { Node } from './node'
import { blockTagOf, pinTo, send } from './send'

/** `data` is what the call returned or reverted with. */
type Outcome = { data: Hex; reverted?: string }

function hexIn(reply: unknown): Hex {
  const { data } = hex.safeParse(reply)
  if (!data) throw failure('bad-reply', "The node's reply cannot be read.")
  return data
}

// Not through the lens, whose allowance of gas many signatures could exceed, and which hides a revert's reason.
async function callAt(node: Node, to: Address, data: Hex): Promise<Outcome> {
  try {
    return { data: hexIn(await send(node, 'eth_call', [{ to, data }, blockTagOf(node)])) }
  } catch (error) {
    const reverted = revertReason(error)
    if (!reverted) throw error
    const detail = toErrorData(error).data
    return { data: hex.safeParse(isRecord(detail) ? detail.data : detail).data ?? '0x', reverted }
  }
}

/** Why the Safe refuses `signature` for `digest`, or nothing if it accepts it. A node that has not reached `since` is not asked. */
export async function refusalOf(
  node: Node,
  { safe, digest, signature, since }: { safe: Address; digest: Hex; signature: Hex; since: bigint },
): Promise<string | undefined> {
  const { block } = await readAtOnce(node, [])
  if (block < since) throw failure('node-unreachable', `The node has not reached block ${since} yet.`)
  const [abi, magic] =
    size(digest) === 32 ? [hashValidatorAbi, magicValue.hash] : [bytesValidatorAbi, magicValue.bytes]
  const question = encodeFunctionData({ abi, args: [digest, signature] })
  const { data, reverted } = await callAt(pinTo(node, block), safe, question)
  if (reverted) return reverted
  return data.startsWith(magic.padEnd(66, '0')) ? undefined : 'its fallback handler did not confirm it'
}

/** A proxy's code lacks the selector too, and a validator may refuse without a word, so it takes both signs. */
export async function lacksValidator(node: Node, safe: Address, handler: Address): Promise<boolean> {
  const [code, { data }] = await Promise.all([
    send(node, 'eth_getCode', [handler, blockTagOf(node)]).then(hexIn),
    callAt(node, safe, encodeFunctionData({ abi: hashValidatorAbi, args: [zeroHash, '0x'] })),
  ])
  return data === '0x' && !code.includes(toFunctionSelector(hashValidatorAbi[0]).slice(2))
}
