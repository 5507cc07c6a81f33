import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  decodeFunctionData,
  encodeFunctionData,
  type Hex,
  parseAbi,
} from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../core/errors'
import { asRecord, isRecord, parseJson, toJson } from '../core/json'
import { orElse, parse } from '../core/schemas'
import { hasPlainLayout } from './abiLayout'
import { functionIn } from './readCall'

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

const inputSchema = z.intersection(parameterSchema, z.object({ indexed: z.optional(z.boolean()) }))
const signalSchema = z.object({
  name: z.string(),
  inputs: orElse(z.array(inputSchema), [] as z.infer<typeof inputSchema>[]),
})

function itemsOf(input: unknown): unknown[] {
  if (typeof input !== 'string' || /^\s*[[{]/.test(input)) {
    const json = typeof input === 'string' ? parseJson(input) : input
    return parse(z.array(z.unknown()), isRecord(json) ? json.abi : json, 'The ABI')
  }
  try {
    const lines = input.split('\n').map((line) => line.trim().replace(/;$/, ''))
    return [
      ...parseAbi(lines.filter(Boolean).map((line) => (/^\w+\(/.test(line) ? `function ${line}` : line))),
    ]
  } catch (error) {
    throw invalid(`This is not an ABI: ${messageOf(error)}`, error)
  }
}

/** The functions, events and errors of an ABI: as JSON, inside a compiler's artifact, or as one signature on each line. */
export const readWholeAbi = (input: unknown): Abi =>
  itemsOf(input).flatMap((item): Abi => {
    const { type } = asRecord(item)
    if (type === 'function') return [{ ...parse(functionSchema, item, 'The ABI'), type, outputs: [] }]
    return type === 'event' || type === 'error' ? [{ ...parse(signalSchema, item, 'The ABI'), type }] : []
  })

export const readAbi = (input: unknown): AbiFunction[] =>
  readWholeAbi(input).filter((item) => item.type === 'function')

/** Reads `data` by someone else's ABI. The reading counts only if it encodes back to the very same bytes. */
export function decodeExactly(
  abi: Abi,
  data: Hex,
): { item: AbiFunction; args: readonly unknown[] } | undefined {
  try {
    const item = functionIn(abi, data)
    if (!item || !hasPlainLayout(item.inputs, `0x${data.slice(10)}`)) return undefined
    const { args = [] } = decodeFunctionData({ abi: [item], data })
    return encodeFunctionData({ abi: [item], args }) === data ? { item, args } : undefined
  } catch {
    return undefined
  }
}

export type ForeignCall = { name: string; args: [name: string, value: string][] }

export function decodeWith(abi: Abi, data: Hex): ForeignCall | undefined {
  const decoded = decodeExactly(abi, data)
  if (!decoded) return undefined
  const { item, args } = decoded
  return {
    name: item.name,
    args: item.inputs.map(({ name, type }, index) => [
      `${index + 1}. ${name ?? ''} (${type})`,
      typeof args[index] === 'object' ? toJson(args[index]) : String(args[index]),
    ]),
  }
}
