import { type Address, getAddress } from 'viem'
import { invalid } from './errors'
import { quote } from './text'

/** Far above any real name. The pattern below overflows the stack on megabytes. */
const longestEnsName = 1000

const addressShape = /^0x[0-9a-f]{40}$/i

export const looksLikeAddress = (text: string): boolean => addressShape.test(text)

/** Names of plain letters, digits and hyphens only. Others are where look-alikes live, and need ENS's large normaliser. */
export const isEnsName = (text: string): boolean =>
  text.length <= longestEnsName && /^([a-z0-9_-]+\.)+[a-z]{2,}$/i.test(text)

/** Such text is never taken for a contact's name, or a mistyped address could lead to whoever is named so. "0xSplits" is a name. */
export const isMeantAsAddress = (text: string): boolean =>
  /^([\w-]+:0x|0x([0-9a-f]{0,3}$|[0-9a-f]{4}|.{30}))/i.test(text) && !isEnsName(text)

export const sameAddress = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && a.toLowerCase() === b?.toLowerCase()

export const includesAddress = (list: readonly string[], address: string): boolean =>
  list.some((entry) => sameAddress(entry, address))

export const compareAddresses = (a: Address, b: Address): number =>
  Number(BigInt(a) > BigInt(b)) - Number(BigInt(a) < BigInt(b))

/** An address as a person typed it. One letter case carries no checksum; mixed case must pass it. */
export function parseAddress(input: string): Address {
  const text = input.trim()
  if (!looksLikeAddress(text)) throw invalid(`${quote(text)} is not an address: 0x and 40 hex digits.`)
  const digits = text.slice(2)
  const address = getAddress(text.toLowerCase())
  if (/[a-f]/.test(digits) && /[A-F]/.test(digits) && digits !== address.slice(2))
    throw invalid(`${text} fails its checksum, so a character may be mistyped. Copy it again.`)
  return address
}

/** The address in the low 20 bytes of a storage word or a log topic. */
export const addressInWord = (word: string): Address =>
  getAddress(`0x${word.slice(2).padStart(40, '0').slice(-40)}`)
