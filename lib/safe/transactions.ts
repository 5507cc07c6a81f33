import { type Address, encodeFunctionData, type Hex, zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { address, hex, uint } from '../core/schemas'
import { texts } from '../core/texts'
import { libraryAbi, safeAbi } from './abi'
import { pickLibrary } from './deployments'
import { encodeMultiSend } from './multiSend'

const operation = z.pipe(
  z.literal([0, 1, '0', '1'], 'must be 0 or 1'),
  z.transform((given): 0 | 1 => (Number(given) === 0 ? 0 : 1)),
)

export const callSchema = z.object({ to: address, value: uint, data: hex, operation })

export const transactionSchema = z.extend(callSchema, {
  safeTxGas: uint,
  baseGas: uint,
  gasPrice: uint,
  gasToken: address,
  refundReceiver: address,
  nonce: uint,
})

/** Operation 0 is a call, and 1 a delegate call. */
export type Call = z.infer<typeof callSchema>
export type SafeTransaction = z.infer<typeof transactionSchema>

export const call = (to: Address, data: Hex = '0x', value = 0n): Call => ({ to, value, data, operation: 0 })
export const delegateCall = (to: Address, data: Hex): Call => ({ to, value: 0n, data, operation: 1 })

/** One call that makes all of `calls`, or none of them. */
export function batch(calls: readonly Call[], libraries: readonly Address[]): Call {
  const [first] = calls
  if (!first) throw invalid(texts.noTransactions)
  if (calls.length === 1) return first
  const library = calls.some(({ operation }) => operation === 1) ? 'MultiSend' : 'MultiSendCallOnly'
  return delegateCall(pickLibrary(library, libraries), encodeMultiSend(calls))
}

export const sameCalls = (a: readonly Call[], b: readonly Call[]): boolean =>
  a.length === b.length &&
  a.every((each, index) =>
    (['to', 'value', 'data', 'operation'] as const).every((field) => each[field] === b[index]?.[field]),
  )

/** By delegate call, so that the new contract's constructor sees the Safe as its sender. */
export const deployment = (code: Hex, value: bigint, libraries: readonly Address[]): Call =>
  delegateCall(
    pickLibrary('CreateCall', libraries),
    encodeFunctionData({ abi: libraryAbi, functionName: 'performCreate', args: [value, code] }),
  )

export function toTransaction(
  { to, value, data, operation }: Call,
  nonce: bigint,
  safeTxGas = 0n,
): SafeTransaction {
  return {
    to,
    value,
    data,
    operation,
    safeTxGas,
    baseGas: 0n,
    gasPrice: 0n,
    gasToken: zeroAddress,
    refundReceiver: zeroAddress,
    nonce,
  }
}

export function encodeExecution(transaction: SafeTransaction, signatures: Hex): Hex {
  const { to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver } = transaction
  return encodeFunctionData({
    abi: safeAbi,
    functionName: 'execTransaction',
    args: [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver, signatures],
  })
}
