// The gateway's `dataDecoded`, made from the ABIs that Shards has at hand.
import { type Abi, type AbiParameter, type Address, decodeAbiParameters, type Hex } from 'viem'
import { createMemo } from '../core/memo'
import { startsWithPlainLayout } from '../safe/abiLayout'
import { componentsOf, listIn } from '../safe/abiTypes'
import { decodeCall } from '../safe/decode'
import { functionOf, type Method } from '../safe/methods'
import { decodeMultiSend } from '../safe/multiSend'
import { functionIn } from '../safe/readCall'
import type { Call } from '../safe/transactions'
import type { Engine } from '../wallet/engine'
import { abisOf, guessAbi } from '../wallet/review/decodeForeign'
import { commonAbisFor } from './commonFunctions'

type Value = string | Value[]

type InnerCall = {
  operation: number
  to: Address
  value: string
  data: Hex | null
  dataDecoded?: DataDecoded
}

export type DataDecoded = {
  method: string
  parameters: { name: string; type: string; value: Value; valueDecoded: InnerCall[] | DataDecoded | null }[]
}

const deepest = 5

function typeOf(parameter: AbiParameter): string {
  if (!('components' in parameter) || !parameter.type.startsWith('tuple')) return parameter.type
  return `(${parameter.components.map(typeOf)})${parameter.type.slice('tuple'.length)}`
}

/** Safe's decoder is in Python: a tuple is a list, and a boolean has a capital. */
function written(parameter: AbiParameter, value: unknown): Value {
  const list = listIn(parameter)
  if (list) return (value as unknown[]).map((each) => written(list.item, each))
  const parts = componentsOf(parameter)
  if (parts) {
    const values = value as Record<string | number, unknown>
    return parts.map((part, index) => written(part, values[Array.isArray(value) ? index : (part.name ?? '')]))
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  return String(value)
}

function decodeBy(abi: Abi, data: Hex): DataDecoded | undefined {
  const item = functionIn(abi, data)
  const rest: Hex = `0x${data.slice(10)}`
  if (!item || !startsWithPlainLayout(item.inputs, rest)) return undefined
  try {
    const values = decodeAbiParameters(item.inputs, rest)
    const parameters = item.inputs.map((input, index) => ({
      name: input.name ?? '',
      type: typeOf(input),
      value: written(input, values[index]),
      valueDecoded: null,
    }))
    return { method: item.name, parameters }
  } catch {
    // The selector fits, and the bytes do not.
    return undefined
  }
}

/** No server is asked, since an app polls for this. `methods` are the proposer's names for its calls. */
export function decodeData(
  engine: Engine,
  { chainId, call, methods = [] }: { chainId: number; call: Call; methods?: readonly Method[] },
): Promise<DataDecoded | null> {
  const found = createMemo<Promise<Abi[]>>()

  async function abisFor(asked: Call): Promise<Abi[]> {
    const [kept, guess] = await Promise.all([
      abisOf(engine, { chainId, address: asked.to }, false),
      guessAbi(engine, chainId, asked, false),
    ])
    return [
      ...kept.map(({ abi }) => abi),
      ...commonAbisFor(asked.data),
      methods.filter(({ to }) => to === asked.to).map(functionOf),
      guess?.abi ?? [],
    ]
  }

  async function decode(outer: Call, depth: number): Promise<DataDecoded | null> {
    const data = outer.data.toLowerCase() as Hex
    if (data.length < 10) return null
    const abis = await found(outer.to + data.slice(0, 10), () => abisFor({ ...outer, data }))
    const decoded = abis.map((abi) => decodeBy(abi, data)).find(Boolean)
    if (!decoded || depth >= deepest) return decoded ?? null
    const [packed, , executed] = decoded.parameters
    const action = decodeCall({ ...outer, operation: 0 }, outer.to, [])
    if (executed && action.kind === 'execute')
      executed.valueDecoded = await decode(action.action.call, depth + 1)
    const calls = packed && decodeMultiSend(data)
    if (calls)
      packed.valueDecoded = await Promise.all(
        calls.map(async (inner) => ({
          operation: inner.operation,
          to: inner.to,
          value: String(inner.value),
          data: inner.data === '0x' ? null : inner.data,
          dataDecoded: (await decode(inner, depth + 1)) ?? undefined,
        })),
      )
    return decoded
  }

  return decode(call, 0)
}
