// Safe{Wallet}'s Transaction Builder files.

import { type AbiParameter, type Hex, keccak256, stringToHex } from 'viem'
import * as z from 'zod/mini'
import { parseAddress } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { asRecord, asText, isRecord, toJson } from '../core/json'
import { limits } from '../core/limits'
import { uniqueBy } from '../core/lists'
import { address, chainId, hex, orElse, parse, uint } from '../core/schemas'
import { texts } from '../core/texts'
import { componentsOf, listIn } from '../safe/abiTypes'
import { decodeExactly, parameterSchema } from '../safe/foreignCalls'
import { functionOf, type Method, readMethods } from '../safe/methods'
import type { SafeRef } from '../safe/state'
import { type Call, call } from '../safe/transactions'
import { canonical, encodeMethod, readWhole } from './abiValues'
import type { Batch } from './batchContent'
import { isFoundryRun, readFoundryRun } from './foundry'

export type { Batch }

const callSchema = z.object({
  to: z.string(),
  value: z.optional(z.unknown()),
  data: orElse(z.string(), ''),
  operation: z.optional(z.unknown()),
  contractMethod: orElse(
    z.object({
      name: orElse(z.string(), ''),
      inputs: orElse(z.array(parameterSchema), [] as AbiParameter[]),
    }),
    undefined,
  ),
  contractInputsValues: orElse(z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())]), {}),
})

/** The text that the checksum covers: an object is its sorted keys as a JSON list, then each value with a comma after it. */
function checksummed(value: unknown): string {
  if (!isRecord(value))
    return Array.isArray(value) ? `[${value.map(checksummed)}]` : JSON.stringify(value ?? null)
  const names = Object.keys(value).sort()
  return ['{', JSON.stringify(names), ...names.flatMap((name) => [checksummed(value[name]), ',']), '}'].join(
    '',
  )
}

function checksumOf(file: Record<string, unknown>): Hex {
  const { checksum: _, ...meta } = asRecord(file.meta)
  return keccak256(stringToHex(checksummed({ ...file, meta: { ...meta, name: null } })))
}

function readCall(input: unknown, warn: (text: string) => void, methods: Method[]): Call {
  const {
    to,
    value,
    data: text,
    operation,
    contractMethod: method,
    contractInputsValues: given,
  } = parse(callSchema, input, 'its entry')
  if (Number(asText(operation ?? 0)) !== 0)
    throw invalid('it is a delegate call, which a batch file cannot hold.')
  const isPlain =
    !method ||
    method.name === 'receive' ||
    method.name === 'fallback' ||
    (method.name === '' && method.inputs.length === 0)
  if (!method && !text && Object.keys(given).length > 0)
    throw invalid('it has argument values, but no contractMethod.')
  const values = Array.isArray(given)
    ? Object.fromEntries(given.map((each, index) => [method?.inputs[index]?.name || index, each]))
    : given
  const encode = (): Hex => (isPlain ? '0x' : encodeMethod(method, values))
  const data = text.trim() ? parse(hex, text.trim(), 'field "data"') : undefined
  if (data && !isPlain) {
    try {
      if (encode() !== data) warn('its data differs from its method and values. The data is what executes.')
    } catch (error) {
      // Empty data beside a method is a placeholder, and no call to fall back on.
      if (data === '0x') throw error
      warn(`its data is used, and its method cannot be encoded: ${messageOf(error)}`)
    }
  }
  const field = <T>(name: string, read: () => T): T => {
    try {
      return read()
    } catch (error) {
      throw invalid(`field '${name}': ${messageOf(error)}`, error)
    }
  }
  const read = call(
    field('to', () => parseAddress(to)),
    data ?? encode(),
    field('value', () => parse(uint, readWhole(value || 0), 'it')),
  )
  if (!isPlain)
    methods.push(...readMethods([{ to: read.to, name: method.name, inputs: method.inputs.map(canonical) }]))
  return read
}

/** It reads a Foundry script's run too. */
export function readBatch(json: unknown): Batch {
  if (isFoundryRun(json)) return readFoundryRun(json)
  const file = parse(
    z.object({
      chainId,
      transactions: z.array(z.unknown()),
      meta: orElse(z.record(z.string(), z.unknown()), {} as Record<string, unknown>),
    }),
    json,
    'The batch',
  )
  if (file.transactions.length === 0) throw invalid(texts.noTransactions)
  if (file.transactions.length > limits.calls)
    throw invalid(`The batch has more calls than the limit of ${limits.calls}.`)
  const { checksum, name, createdFromSafeAddress } = file.meta
  const warnings =
    checksum && checksum !== checksumOf(asRecord(json))
      ? ['The checksum does not match: the file was edited after it was exported.']
      : []
  let bytes = 0
  const methods: Method[] = []
  const calls = file.transactions.map((each, index) => {
    try {
      const read = readCall(each, (text) => warnings.push(`Call ${index + 1}: ${text}`), methods)
      bytes += read.data.length / 2
      if (bytes > limits.fileBytes)
        throw invalid(`with it the calls' data passes the limit of ${limits.fileBytes / 1_000_000} MB.`)
      return read
    } catch (error) {
      throw invalid(`Call ${index + 1}, ${messageOf(error)}`, error)
    }
  })
  return {
    chainId: file.chainId,
    safe: address.safeParse(createdFromSafeAddress).data,
    name: typeof name === 'string' ? name : undefined,
    calls,
    methods: uniqueBy(methods, (method) => toJson(method)),
    warnings,
  }
}

/** Safe{Wallet} takes every value as text, and a list or a tuple as the text of a JSON list. */
function writeValue(parameter: AbiParameter, value: unknown, isTop = true): unknown {
  const [list, components] = [listIn(parameter), componentsOf(parameter)]
  const parts = list
    ? (value as unknown[]).map((item) => writeValue(list.item, item, false))
    : components?.map((part, index) =>
        writeValue(part, Array.isArray(value) ? value[index] : asRecord(value)[part.name ?? ''], false),
      )
  if (!parts) return typeof value === 'boolean' && !isTop ? value : String(value)
  return isTop ? toJson(parts) : parts
}

/** The data stays beside them, and is what executes. */
function namesOf({ to, data }: Pick<Call, 'to' | 'data'>, methods: readonly Method[]): object {
  const decoded = decodeExactly(methods.filter((method) => method.to === to).map(functionOf), data)
  if (!decoded) return { contractMethod: null, contractInputsValues: null }
  const { name, inputs } = decoded.item
  return {
    contractMethod: { name, inputs: JSON.parse(toJson(inputs)), payable: true },
    contractInputsValues: Object.fromEntries(
      inputs.map((input, index) => [input.name || index, writeValue(input, decoded.args[index])]),
    ),
  }
}

export function writeBatch(
  { chainId: id, safe }: SafeRef,
  name: string,
  calls: readonly Call[],
  createdAt: number,
  methods: readonly Method[] = [],
): string {
  const delegated = calls.findIndex(({ operation }) => operation === 1) + 1
  if (delegated > 0)
    throw invalid(
      `Call ${delegated} is a deployment or another delegate call, which a batch file cannot hold. Share the proposal instead.`,
    )
  const transactions = calls.map(({ to, value, data }) => ({
    to,
    value: String(value),
    data,
    ...namesOf({ to, data }, methods),
  }))
  const file = {
    version: '1.0',
    chainId: String(id),
    createdAt,
    meta: { name, description: '', createdFromSafeAddress: safe },
    transactions,
  }
  return toJson({ ...file, meta: { ...file.meta, checksum: checksumOf(file) } }, 2)
}
