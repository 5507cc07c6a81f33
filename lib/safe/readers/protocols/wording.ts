// Phrases that the protocols' readers share.
import { type Address, type Hex, hexToString, trim, zeroAddress } from 'viem'
import { standard } from '../functionReader'
import { bytes, type Field, type Phrase, party, say, text, type Value } from '../reader'

/** A protocol's name is a fact only at its published address. Anywhere else the contract is named by its own. */
export const venueOf = (
  isPublished: boolean,
  name: string,
  contract: Address,
): { source: string; venue: Phrase } =>
  isPublished
    ? { source: 'Shards', venue: [name] }
    : { source: standard(`of ${name}`), venue: [party(contract)] }

export const yesOrNo = (truth: boolean): Value => text(truth ? 'Yes' : 'No')

export const group = (fields: Field[]): Value => ({ type: 'group', fields })

export const numbered = (values: readonly Value[]): Value =>
  group(values.map((value, index) => [String(index + 1), value]))

export const optional = (isShown: unknown, ...fields: Field[]): Field[] => (isShown ? fields : [])

const mostListed = 3

/** "A, B and C". A longer list ends in a count, and the fields have the rest. */
export function listed(phrases: readonly Phrase[]): Phrase {
  const parts =
    phrases.length > mostListed
      ? [...phrases.slice(0, mostListed - 1), [`${phrases.length - mostListed + 1} more`]]
      : phrases
  return parts.flatMap(
    (part, index) => say`${index === 0 ? '' : index === parts.length - 1 ? ' and ' : ', '}${part}`,
  )
}

/** Many contracts write the coin as the zero address. */
export const tokenOrCoin = (token: Address): Address | undefined =>
  token === zeroAddress ? undefined : token

/** A word that holds a short name, padded with zeros. */
export function nameInWord(word: Hex): Value {
  const name = hexToString(trim(word, { dir: 'right' }))
  return /^[!-~]+$/.test(name) ? text(name) : bytes(word)
}
