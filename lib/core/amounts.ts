import { invalid } from './errors'
import { count, grouped, quote } from './text'

const uintLimit = 2n ** 256n

/** A plain decimal with every digit and no trailing zero: 1200500000n and 6 give "1200.5". */
export function toDecimal(amount: bigint, decimals: number): string {
  const digits = (amount < 0n ? -amount : amount).toString().padStart(decimals + 1, '0')
  const point = digits.length - decimals
  const fraction = digits.slice(point).replace(/0+$/, '')
  return `${amount < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`
}

/** Exact, with thousands separators. */
export const formatAmount = (amount: bigint, decimals: number): string => grouped(toDecimal(amount, decimals))

/** For overviews, never reviews. Cut towards zero, so it never shows more than there is. */
export function formatBriefly(amount: bigint, decimals: number, places = 5): string {
  if (decimals <= places) return formatAmount(amount, decimals)
  const cut = amount / 10n ** BigInt(decimals - places)
  return cut === 0n && amount > 0n ? `< ${toDecimal(1n, places)}` : formatAmount(cut, places)
}

/** A plain decimal in the token's smallest unit. It never rounds. */
export function parseAmount(input: string, decimals: number): bigint {
  const text = input.trim()
  if (!text) throw invalid('Enter an amount.')
  const match = /^(\d*)(?:\.(\d*))?$/.exec(text)
  if (!match || !/\d/.test(text))
    throw invalid(
      `${quote(text)} is not an amount. Use digits and a point, with no thousands separator: 1200.5`,
    )
  const fraction = (match[2] ?? '').replace(/0+$/, '')
  if (fraction.length > decimals)
    throw invalid(
      `${quote(text)} has ${count(fraction.length, 'decimal')}, but this token has only ${decimals}.`,
    )
  const amount = BigInt(`${match[1]}${fraction.padEnd(decimals, '0')}`)
  if (amount >= uintLimit) throw invalid(`${quote(text)} is too large for any token.`)
  return amount
}
