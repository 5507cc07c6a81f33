// Dapps type their values loosely, and rely on what MetaMask makes of them. Each is rewritten here in the one
// spelling that every implementation hashes as MetaMask hashes the original, which is also what the review shows.

import { bytesToHex, type Hex, hexToBytes, numberToHex, padHex, size, stringToHex } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { address, parse, readInteger } from '../core/schemas'
import { utf8Of } from './utf8'

const truths = new Map<unknown, boolean>([
  ...[true, 1, 'true', '1'].map((value) => [value, true] as const),
  ...[false, 0, '', null].map((value) => [value, false] as const),
])

export const isIntegerType = (type: string): boolean => /^u?int\d*$/.test(type)

/** The bytes of a number or of hex. An odd digit is the low half of the first byte. */
function bytesOf(value: unknown): Hex | undefined {
  const digits =
    typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? numberToHex(value) : value
  return typeof digits === 'string' && /^0x[0-9a-f]+$/i.test(digits)
    ? bytesToHex(hexToBytes(digits.toLowerCase() as Hex))
    : undefined
}

function readBool(value: unknown, path: string): boolean {
  const truth = truths.get(value)
  if (truth !== undefined) return truth
  throw invalid(
    value === 'false' || value === '0'
      ? `${path} is the text "${value}", which wallets sign as true. It must be true or false, without quotes.`
      : `${path} must be true or false.`,
  )
}

/** A number is hashed as its bytes, and not as its digits. */
function readString(value: unknown, path: string): string {
  const bytes = typeof value === 'number' ? bytesOf(value) : undefined
  return parse(z.string(), (bytes && utf8Of(bytes)) ?? value ?? '', path)
}

function readBytes(value: unknown, path: string): Hex {
  const bytes = value === '0x' ? value : (bytesOf(value) ?? (typeof value === 'string' && stringToHex(value)))
  if (!bytes) throw invalid(`${path} must be hex bytes that begin with 0x.`)
  return bytes
}

function readFixedBytes(length: number, value: unknown, path: string): Hex {
  const bytes = value === '0x' ? value : bytesOf(value)
  if (!bytes || size(bytes) > length)
    throw invalid(`${path} must be at most ${length} hex bytes that begin with 0x.`)
  return padHex(bytes, { dir: 'right', size: length })
}

/** A value that is neither a structure nor a list. */
export function readTypedValue(type: string, value: unknown, path: string): string | boolean {
  if (type === 'bool') return readBool(value, path)
  if (type === 'string') return readString(value, path)
  if (type === 'address') return parse(address, value, path)
  if (type === 'bytes') return readBytes(value, path)
  const [, length] = /^bytes([1-9]|[12]\d|3[0-2])$/.exec(type) ?? []
  if (length) return readFixedBytes(Number(length), value, path)
  if (!isIntegerType(type)) throw invalid(`${path} has the unknown type ${type}.`)
  const integer = readInteger(value)
  if (integer === undefined) throw invalid(`${path} must be a whole number.`)
  return integer.toString()
}
