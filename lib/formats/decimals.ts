// Exact arithmetic on plain decimals, for amounts whose token is not known yet or has fewer decimals.
import { toDecimal } from '../core/amounts'

export const placesIn = (decimal: string): number => decimal.split('.')[1]?.length ?? 0

export function scaled(decimal: string, places: number): bigint {
  const [whole = '', fraction = ''] = decimal.split('.')
  return BigInt(whole + fraction.padEnd(places, '0'))
}

export function sumOf(decimals: readonly string[]): string {
  const places = Math.max(0, ...decimals.map(placesIn))
  return toDecimal(
    decimals.reduce((sum, each) => sum + scaled(each, places), 0n),
    places,
  )
}

/** `kept` has at most `places` decimals, and `cut` is the rest. */
export function roundDown(decimal: string, places: number): { kept: string; cut: string } {
  const all = Math.max(places, placesIn(decimal))
  const [digits, unit] = [scaled(decimal, all), 10n ** BigInt(all - places)]
  return { kept: toDecimal(digits / unit, places), cut: toDecimal(digits % unit, all) }
}

/** How many digits a spreadsheet keeps of a number. */
export const spreadsheetDigits = 15

export const significantDigits = (number: string): number =>
  number
    .replace(/e.*$/i, '')
    .replace(/\D/g, '')
    .replace(/^0+|(?<!0)0+$/g, '').length
