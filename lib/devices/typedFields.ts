import { getAddress } from 'viem'
import type { TypedData } from '../safe/typedData'

/** `value` is a decimal number, a checksummed address, hex in lower case, or the text itself. */
export type TypedField = { name: string; type: string; value: string }

function plainValue(type: string, value: unknown): string {
  if (type === 'address') return getAddress(String(value))
  if (type.startsWith('uint')) return String(BigInt(String(value)))
  return type.startsWith('bytes') ? String(value).toLowerCase() : String(value)
}

/** All that an owner signs is flat: a SafeTx, a SafeMessage or a delegate's permit. */
export function fieldsOf({
  types,
  domain,
  primaryType,
  message,
}: TypedData): [domain: TypedField[], message: TypedField[]] {
  const read = (struct: string, values: Record<string, unknown>): TypedField[] =>
    (types[struct] ?? []).map(({ name, type }) => ({ name, type, value: plainValue(type, values[name]) }))
  return [read('EIP712Domain', domain), read(primaryType, message)]
}

export const inCapitals = (hex: string): string => hex.slice(2).toUpperCase()
