import { longestName } from './constants'

// Format and control characters, and the letters and marks that draw nothing. Tabs and line breaks are honest.
const hidden = /(?![\t\n\r])[\p{Cf}\p{Cc}\p{Zl}\p{Zp}\u115f\u1160\u2800\u3164\uffa0]|\u034f/gu

export const hasHiddenCharacters = (text: string): boolean => text.search(hidden) >= 0

/** Spells out each character that could hide or reorder the text around it. */
export const reveal = (text: string): string =>
  text.replace(
    hidden,
    (character) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`,
  )

/** A name is one line. Its line breaks and tabs become spaces, and its other control characters go. */
export const tidyName = (name: string): string =>
  name
    .replace(/(?!\s)\p{Cc}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()

export function shorten(text: string, most: number = longestName): string {
  const characters = Array.from(text.slice(0, most * 2 + 2))
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : text
}

export const shortAddress = (address: string): string => `${address.slice(0, 4)}…${address.slice(-4)}`

export const briefAddress = (address: string): string => `${address.slice(0, 6)}…${address.slice(-4)}`

/** Someone's input, fit to stand inside an error message. */
export const quote = (text: string): string => `'${reveal(shorten(text, 70))}'`

/** Puts commas into the whole part of a number. `toLocaleString` takes 20 ms at its first call, which every wake would pay. */
export const grouped = (decimal: string): string =>
  decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))

export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(String(n))} ${n === 1 ? noun : plural}`

/** As in "a, b and c". */
export const inOneList = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items)
