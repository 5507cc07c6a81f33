import { decodeErrorResult, type Hex } from 'viem'
import { isKind, toErrorData } from '../core/errors'
import { isRecord, lookUp } from '../core/json'
import { hex } from '../core/schemas'
import { reveal, shorten } from '../core/text'

const safeReasons: Record<string, string> = {
  GS010: 'too little gas was given for the call',
  GS011: 'the Safe cannot pay the gas refund in its coin',
  GS012: 'the Safe cannot pay the gas refund in the token',
  GS013: 'the call fails inside the Safe',
  GS020: 'there are too few signatures',
  GS024: "a contract owner's signature is not valid",
  GS025: 'an owner has not approved this hash',
  GS026: 'a signature is not from an owner',
}

export function explainRevert(data: Hex): string {
  if (data === '0x') return 'no reason was given'
  try {
    const { errorName, args } = decodeErrorResult({ data }) as { errorName: string; args: readonly unknown[] }
    const reason = String(args[0])
    if (errorName === 'Panic') return `the contract panicked with code ${reason}`
    const meaning = lookUp(safeReasons, reason)
    return meaning ? `${meaning} (${reason})` : reveal(shorten(reason, 300))
  } catch {
    return `the contract's error ${shorten(data, 138)}`
  }
}

/** The reason, if `error` is a node's report of a revert and not a failure of the node itself. */
export function revertReason(error: unknown): string | undefined {
  if (isKind(error, 'rate-limited', 'node-unreachable')) return undefined
  const { code, message, data } = toErrorData(error)
  const bytes = hex.safeParse(isRecord(data) ? data.data : data)
  if (bytes.success) return explainRevert(bytes.data)
  return code === 3 || /revert|insufficient funds|out ?of ?(funds|gas)|invalid opcode/i.test(message)
    ? message
    : undefined
}
