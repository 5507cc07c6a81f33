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
import { failure, invalid } from '../core/errors'
import { asRecord, isRecord, parseJson, toJson } from '../core/json'
import { orElse, parse } from '../core/schemas'
import { quote } from '../core/text'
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
  outputs: z.catch(z.array(parameterSchema), []),
  stateMutability: z.catch(z.enum(['pure', 'view', 'nonpayable', 'payable']), 'nonpayable'),
})

export const isView = ({ stateMutability }: Pick<AbiFunction, 'stateMutability'>): boolean =>
  stateMutability === 'view' || stateMutability === 'pure'

const inputSchema = z.intersection(parameterSchema, z.object({ indexed: z.optional(z.boolean()) }))
const signalSchema = z.object({
  name: z.string(),
  inputs: orElse(z.array(inputSchema), [] as z.infer<typeof inputSchema>[]),
})

/** Each line is tried with every struct, so a huge text is searched only this far. */
const mostLinesSearched = 500
const longestStructs = 2000

const isStruct = (line: string): boolean => line.startsWith('struct ')

function isReadable(signatures: string[]): boolean {
  try {
    parseAbi(signatures)
    return true
  } catch {
    return false
  }
}

function notAnAbi(lines: string[], cause: unknown): Error {
  const structs = lines.filter(isStruct)
  const isCheap = structs.join('').length <= longestStructs
  const searched = isCheap ? lines.slice(0, mostLinesSearched) : []
  if (isCheap && !isReadable(structs))
    return invalid('This is not an ABI: one of its structs cannot be read.', cause)
  const index = searched.findIndex((line) => line && !isStruct(line) && !isReadable([...structs, line]))
  if (index < 0) return invalid('This is not an ABI: one of its lines is no signature.', cause)
  const message = `This is not an ABI. Line ${index + 1}: ${quote(lines[index]?.replace(/^function /, '') ?? '')} is no signature such as transfer(address to, uint256 amount).`
  return failure('invalid-input', message, { spot: { line: index + 1 }, cause })
}

function itemsOf(input: unknown): unknown[] {
  if (typeof input !== 'string' || /^\s*[[{]/.test(input)) {
    const json = typeof input === 'string' ? parseJson(input) : input
    return parse(z.array(z.unknown()), isRecord(json) ? json.abi : json, 'The ABI')
  }
  const lines = input.split('\n').map((line) => {
    const text = line.trim().replace(/;$/, '')
    return /^\w+\(/.test(text) ? `function ${text}` : text
  })
  try {
    return [...parseAbi(lines.filter(Boolean))]
  } catch (error) {
    throw notAnAbi(lines, error)
  }
}

/** The functions, events and errors of an ABI: as JSON, inside a compiler's artifact, or as one signature on each line. */
export const readWholeAbi = (input: unknown): Abi =>
  itemsOf(input).flatMap((item, index): Abi => {
    const subject = `Entry ${index + 1} of the ABI`
    const { type } = asRecord(item)
    if (type === 'function') {
      const read = parse(functionSchema, item, subject)
      // Only what can be read is ever decoded, and ABIs are stored.
      return [{ ...read, type, outputs: isView(read) ? read.outputs : [] }]
    }
    return type === 'event' || type === 'error' ? [{ ...parse(signalSchema, item, subject), type }] : []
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
