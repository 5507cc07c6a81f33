// The service follows a Safe's calls in the node's traces, and so sees what no log tells.
import { type Address, decodeFunctionData, getAddress, type Hex } from 'viem'
import type { Chain } from '../chain'
import type { Fields } from '../coOwner'
import { executionAbi } from './safeAbi'

type Trace = {
  action: { callType?: string; from: Hex; to?: Hex; value?: Hex; input?: Hex }
  traceAddress: number[]
  error?: string
}

export type Traced = {
  /** In the order in which they ran. */
  executions: Required<Omit<Fields, 'nonce'>>[]
  moduleCalls: { to: Address; value: bigint; data: Hex; operation: number }[]
  coinPaid: { to: Address; value: bigint; place: string }[]
}

function decoded(data: Hex = '0x'): ReturnType<typeof decodeFunctionData<typeof executionAbi>> | undefined {
  try {
    return decodeFunctionData({ abi: executionAbi, data })
  } catch {
    return undefined
  }
}

export async function traceOf({ client }: Chain, txHash: Hex, safe: Address): Promise<Traced> {
  const traces = await client.request<{ Parameters: [Hex]; ReturnType: Trace[] }>({
    method: 'trace_transaction',
    params: [txHash],
  })
  const isUndone = ({ traceAddress }: Trace): boolean =>
    traces.some(
      (each) => each.error && each.traceAddress.every((step, depth) => step === traceAddress[depth]),
    )
  const traced: Traced = { executions: [], moduleCalls: [], coinPaid: [] }
  for (const trace of traces.filter((each) => each.action.callType === 'call' && !isUndone(each))) {
    const [from, target] = [getAddress(trace.action.from), getAddress(trace.action.to ?? safe)]
    const paid = BigInt(trace.action.value ?? 0)
    if (from === safe && target !== safe && paid > 0n)
      traced.coinPaid.push({ to: target, value: paid, place: trace.traceAddress.join() })
    const call = target === safe ? decoded(trace.action.input) : undefined
    if (call?.functionName === 'execTransaction') {
      const [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver] = call.args
      traced.executions.push({
        to,
        value,
        data,
        operation,
        safeTxGas,
        baseGas,
        gasPrice,
        gasToken,
        refundReceiver,
      })
    } else if (call) {
      const [to, value, data, operation] = call.args
      traced.moduleCalls.push({ to, value, data, operation })
    }
  }
  return traced
}
