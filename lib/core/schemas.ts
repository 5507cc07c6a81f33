import { type Address, getAddress, type Hex } from 'viem'
import * as z from 'zod/mini'
import { looksLikeAddress } from './addresses'
import { failure, invalid } from './errors'

function refined<T>(expected: string, read: (input: unknown) => T | undefined): z.ZodMiniType<T> {
  return z.transform((input: unknown, context) => {
    const value = read(input)
    if (value === undefined) context.issues.push({ code: 'custom', message: `must be ${expected}`, input })
    return value as T
  })
}

/** A whole number as a bigint, a safe JavaScript number, decimal text or hex text. */
export function readInteger(input: unknown): bigint | undefined {
  if (typeof input === 'bigint') return input
  if (typeof input === 'number') return Number.isSafeInteger(input) ? BigInt(input) : undefined
  return typeof input === 'string' && /^(-?\d{1,80}|0x[0-9a-f]{1,64})$/i.test(input)
    ? BigInt(input)
    : undefined
}

function integerBelow(limit: bigint, input: unknown): bigint | undefined {
  const value = readInteger(input)
  return value !== undefined && value >= 0n && value < limit ? value : undefined
}

const hexOf = (input: unknown): Hex | undefined =>
  typeof input === 'string' && input.length % 2 === 0 && /^0x[0-9a-f]*$/i.test(input)
    ? (input.toLowerCase() as Hex)
    : undefined

const urlOf =
  (schemes: string[]) =>
  (input: unknown): string | undefined =>
    typeof input === 'string' && URL.canParse(input) && schemes.includes(new URL(input).protocol)
      ? input.trim()
      : undefined

export const address = refined<Address>('an address', (input) =>
  typeof input === 'string' && looksLikeAddress(input) ? getAddress(input.toLowerCase()) : undefined,
)
export const hex = refined<Hex>('hex bytes that begin with 0x', hexOf)
export const hash = refined<Hex>('0x and 64 hex digits', (input) =>
  hexOf(input)?.length === 66 ? hexOf(input) : undefined,
)
export const uint = refined<bigint>('a whole number from 0 to 2^256-1', (input) =>
  integerBelow(2n ** 256n, input),
)
export const smallUint = refined<number>('a whole number', (input) => {
  const value = integerBelow(2n ** 53n, input)
  return value === undefined ? undefined : Number(value)
})
export const chainId = refined<number>(
  'a valid chain id',
  (input) => Number(integerBelow(2n ** 53n, input) ?? 0) || undefined,
)
/** In place of a chain id, for a name that holds on every network. */
export const allNetworks = 0
export const bookId = refined<number>('a valid chain id', (input) =>
  input === allNetworks ? allNetworks : chainId.safeParse(input).data,
)
export const webUrl = refined<string>('an http or https URL', urlOf(['http:', 'https:']))
export const socketUrl = refined<string>('a ws or wss URL', urlOf(['ws:', 'wss:']))
export const nodeUrl = refined<string>(
  'an http, https, ws or wss URL',
  urlOf(['http:', 'https:', 'ws:', 'wss:']),
)

/** A field that others may leave out or set to null. */
export const orElse = <T, const D>(schema: z.ZodMiniType<T>, fallback: D): z.ZodMiniType<T | D> =>
  z.pipe(
    z.nullish(schema),
    z.transform((value) => (value ?? fallback) as T | D),
  )

type Issue = z.core.$ZodIssue

const typeNames: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  bigint: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
}

function complaintOf(issue: Issue | undefined): string {
  if (issue?.message.startsWith('must')) return issue.message
  if (issue?.code !== 'invalid_type') return 'is missing or not valid'
  if (issue.input === undefined) return 'is missing'
  const type = typeNames[issue.expected]
  return type ? `must be ${type}` : 'is not valid'
}

/** Names stay as the file or the site wrote them, and a list's items are counted from 1: "calls, item 2, to". */
const wordsOf = (path: readonly PropertyKey[]): string =>
  path
    .map((step, index) => {
      const isItem = typeof step === 'number'
      const joint = index === 0 ? '' : isItem || typeof path[index - 1] === 'number' ? ', ' : '.'
      return joint + (isItem ? `item ${step + 1}` : String(step))
    })
    .join('')

// Only the first fault is told, and listing a million of them overflows the stack.
const firstFault: object = { abortEarly: true, reportInput: true }

function attempt<T>(schema: z.ZodMiniType<T>, input: unknown, subject: string): z.util.SafeParseResult<T> {
  try {
    return schema.safeParse(input, firstFault)
  } catch (error) {
    // zod compares the "length" of a value of the wrong type too, and an outside object can make that throw.
    throw error instanceof TypeError ? invalid(`${subject} has a value of the wrong type.`, error) : error
  }
}

/** Parses `input`, or throws an error that names `subject` and the field at fault. */
export function parse<T>(schema: z.ZodMiniType<T>, input: unknown, subject: string): T {
  const result = attempt(schema, input, subject)
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw invalid(
    `${issue?.path.length ? `${subject}: ${wordsOf(issue.path)}` : subject} ${complaintOf(issue)}.`,
  )
}

/** As `parse`, for a form: the error has the field's label, and its spot. A list is typed one item to a line. */
export function parseForm<T>(
  schema: z.ZodMiniType<T>,
  input: unknown,
  labels: Partial<Record<keyof T, string>>,
): T {
  const result = attempt(schema, input, 'The form')
  if (result.success) return result.data
  const [issue] = result.error.issues
  const [field, item] = issue?.path ?? []
  const label = labels[field as keyof T]
  if (!label) return parse(schema, input, 'The form')
  const line = typeof item === 'number' ? item + 1 : undefined
  throw failure('invalid-input', `${label}${line ? `: line ${line}` : ''} ${complaintOf(issue)}.`, {
    spot: { field: String(field), line },
  })
}
