import type { Address } from 'viem'
import { isMeantAsAddress, parseAddress } from '../core/addresses'
import { invalid } from '../core/errors'
import { unique } from '../core/lists'
import { quote } from '../core/text'
import type { Contact } from '../formats/addressBook'

type Names = Record<string, string>

export const contactsIn = (books: readonly { id: number; names: Names }[]): Contact[] =>
  books.flatMap(({ id, names }) =>
    Object.entries(names).map(([address, name]) => ({ chainId: id, address: address as Address, name })),
  )

/** A chain's book may hold 50,000 names, and is not copied unless it must be. */
export const withSharedNames = (shared: Names | undefined, own: Names = {}): Names =>
  shared ? { ...shared, ...own } : own

/** The addresses in one chain's book that have this name, in any letter case. */
export function addressesNamed(names: Record<string, string>, text: string): Address[] {
  const wanted = text.trim().toLowerCase()
  if (isMeantAsAddress(wanted)) return []
  return Object.entries(names)
    .filter(([, name]) => name.toLowerCase() === wanted)
    .map(([address]) => parseAddress(address))
}

/** Of the addresses that have the name `text`. A name that several share is refused. */
export function soleAddress(addresses: readonly Address[], text: string): Address | undefined {
  const [first, second] = unique(addresses)
  if (second) throw invalid(`Several addresses are named ${quote(text.trim())}. Use the address.`)
  return first
}
