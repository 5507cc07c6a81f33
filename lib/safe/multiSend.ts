import type { Address } from 'viem'
import {
  concatHex,
  decodeFunctionData,
  encodeFunctionData,
  encodePacked,
  getAddress,
  type Hex,
  size,
} from 'viem'
import { libraryAbi } from './abi'

/** One entry of a batch. */
type Call = { to: Address; value: bigint; data: Hex; operation: 0 | 1 }

export function encodeMultiSend(calls: readonly Call[]): Hex {
  const packed = calls.map(({ operation, to, value, data }) =>
    encodePacked(
      ['uint8', 'address', 'uint256', 'uint256', 'bytes'],
      [operation, to, value, BigInt(size(data)), data],
    ),
  )
  return encodeFunctionData({ abi: libraryAbi, functionName: 'multiSend', args: [concatHex(packed)] })
}

function unpack(packed: Hex): Call[] | undefined {
  const calls: Call[] = []
  let at = 2
  const take = (bytes: number): Hex => {
    at += bytes * 2
    return `0x${packed.slice(at - bytes * 2, at)}`
  }
  while (at < packed.length) {
    const operation = Number(take(1))
    const to = getAddress(take(20))
    const value = BigInt(take(32))
    const data = take(Number(take(32)))
    if (at > packed.length || (operation !== 0 && operation !== 1)) return undefined
    calls.push({ to, value, data, operation })
  }
  return calls
}

/**
 * The calls of a batch, or nothing unless `data` is exactly their encoding. The contract itself is
 * lenient with malformed input, so a lenient reader could show other calls than those that run.
 */
export function decodeMultiSend(data: Hex): Call[] | undefined {
  try {
    const decoded = decodeFunctionData({ abi: libraryAbi, data })
    const calls = decoded.functionName === 'multiSend' ? unpack(decoded.args[0]) : undefined
    return calls && encodeMultiSend(calls) === data.toLowerCase() ? calls : undefined
  } catch {
    return undefined
  }
}
