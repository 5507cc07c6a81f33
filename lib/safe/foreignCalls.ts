import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  decodeFunctionData,
  encodeFunctionData,
  type Hex,
  parseAbi,
  toFunctionSelector,
} from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../core/errors'
import { asRecord, isRecord, parseJson, toJson } from '../core/json'
import { orElse, parse } from '../core/schemas'
import { hasPlainLayout } from './abiLayout'

export const parameterSchema: z.ZodMiniType<AbiParameter> = z.lazy(() =>
  z.object({
    name: orElse(z.string(), ''),
    type: z.string().check(z.trim(), z.maxLength(200, 'must be at most 200 characters')),
    components: orElse(z.array(parameterSchema), undefined),
  }),
)

const functionSchema = z.object({
  name: z.string(),
  inputs: orElse(z.array(parameterSchema), [] as AbiParameter[]),
  stateMutability: z.catch(z.enum(['pure', 'view', 'nonpayable', 'payable']), 'nonpayable'),
})

/** The functions of an ABI: as JSON, inside a compiler's artifact, or as one signature on each line. */
export function readAbi(input: unknown): AbiFunction[] {
  if (typeof input === 'string' && !/^\s*[[{]/.test(input)) {
    try {
      return readAbi(
        parseAbi(
          input
            .split('\n')
            .map((line) => line.trim().replace(/;$/, ''))
            .filter(Boolean)
            .map((line) => (/^\w+\(/.test(line) ? `function ${line}` : line)),
        ),
      )
    } catch (error) {
      throw invalid(`This is not an ABI: ${messageOf(error)}`, error)
    }
  }
  const json = typeof input === 'string' ? parseJson(input) : input
  const items = parse(z.array(z.unknown()), isRecord(json) ? json.abi : json, 'The ABI')
  return items
    .filter((item) => asRecord(item).type === 'function')
    .map((item) => ({ ...parse(functionSchema, item, 'The ABI'), type: 'function', outputs: [] }))
}

export type ForeignCall = { name: string; args: [name: string, value: string][] }

/** Reads `data` by someone else's ABI. The reading counts only if it encodes back to the very same bytes. */
export function decodeWith(abi: Abi, data: Hex): ForeignCall | undefined {
  try {
    const item = abi
      .filter((each) => each.type === 'function')
      .find((each) => toFunctionSelector(each) === data.slice(0, 10))
    if (!item || !hasPlainLayout(item.inputs, `0x${data.slice(10)}`)) return undefined
    const { args = [] } = decodeFunctionData({ abi: [item], data })
    if (encodeFunctionData({ abi: [item], args }) !== data) return undefined
    return {
      name: item.name,
      args: item.inputs.map(({ name, type }, index) => [
        `${index + 1}. ${name ?? ''} (${type})`,
        typeof args[index] === 'object' ? toJson(args[index]) : String(args[index]),
      ]),
    }
  } catch {
    return undefined
  }
}
