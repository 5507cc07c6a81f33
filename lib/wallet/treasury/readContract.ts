import { type AbiFunction, type Address, decodeAbiParameters, type Hex } from 'viem'
import { failure } from '../../core/errors'
import { toJson } from '../../core/json'
import { hex } from '../../core/schemas'
import { ask } from '../../node/chain'
import { revertReason } from '../../safe/revert'
import { type Engine, nodeOf, safeOf } from '../engine'

type Input = { safe: string; to: Address; data: Hex; outputs: AbiFunction['outputs'] }

/** Calls a view function as the Safe, and gives each value that it returns as text. A function with no outputs gives its bytes. */
export async function readContract(engine: Engine, { safe, to, data, outputs }: Input): Promise<string[]> {
  const { chainId, safe: from } = safeOf(engine, safe)
  const returned = await ask(nodeOf(engine, chainId), hex, 'eth_call', { from, to, data }, 'latest').catch(
    (cause: unknown) => {
      const reason = revertReason(cause)
      throw reason ? failure('would-fail', `The call fails: ${reason}.`, { cause }) : cause
    },
  )
  if (outputs.length === 0) return [returned]
  try {
    return decodeAbiParameters(outputs, returned).map((value) =>
      typeof value === 'object' ? toJson(value, 2) : String(value),
    )
  } catch (cause) {
    const why =
      returned === '0x' ? 'There may be no contract at that address.' : 'The ABI may be for another contract.'
    throw failure('bad-reply', `The answer does not have the function's types. ${why}`, { cause })
  }
}
