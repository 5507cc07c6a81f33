import type { Address } from 'viem'
import { lookUp } from '../../core/json'
import { address } from '../../core/schemas'
import type { TypedData } from '../typedData'

const builtInType = /^(address|bool|string|(bytes|u?int)\d*)(\[|$)/

/**
 * A structure's fields as EIP-712 hashes them, such as "address token". A name with a comma in it, or a structure that takes
 * a built-in type's name, would let one type pass for another, so such a field matches nothing.
 */
export const fieldsOf = ({ types }: TypedData, structure: string): string[] =>
  (lookUp(types, structure) ?? []).map(({ type, name }) => {
    const builtIn = builtInType.exec(type)?.[1]
    const isRedefined = builtIn !== undefined && lookUp(types, builtIn) !== undefined
    return isRedefined || !/^\w+$/.test(name) ? '?' : `${type} ${name}`
  })

/** Whether the data is of the first of `structures`, and each has exactly these fields. Anything else is another message. */
export const hasType = (typedData: TypedData, structures: Record<string, string>): boolean =>
  typedData.primaryType === Object.keys(structures)[0] &&
  Object.entries(structures).every(([name, fields]) => fieldsOf(typedData, name).join() === fields)

export const verifierOf = ({ domain }: TypedData): Address | undefined =>
  address.safeParse(domain.verifyingContract).data

/** The addresses in fields whose name fits `names`, at any depth. */
export function addressesNamed(value: unknown, names: RegExp, name = ''): Address[] {
  if (Array.isArray(value)) return value.flatMap((item) => addressesNamed(item, names, name))
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([field, inner]) => addressesNamed(inner, names, field))
  const found = names.test(name) ? address.safeParse(value).data : undefined
  return found ? [found] : []
}
