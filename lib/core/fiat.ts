import { toDecimal } from './amounts'

/** Fiat values are bigints with this many decimals. */
export const fiatDecimals = 18

/** Moves the point of "1.5" by `exponent` places, with no float in between. */
export function shiftDecimal(decimal: string, exponent: number): string {
  const [whole = '', fraction = ''] = decimal.split('.')
  const places = fraction.length - exponent
  const digits = BigInt(whole + fraction)
  return places >= 0 ? toDecimal(digits, places) : (digits * 10n ** BigInt(-places)).toString()
}

/** A service's price, which may come in scientific notation. */
export function readFiat(text: string): bigint | undefined {
  const match = /^(\d{1,80}(?:\.\d{1,80})?)(?:e([+-]?\d{1,2}))?$/i.exec(text)
  return match
    ? BigInt(shiftDecimal(match[1] as string, Number(match[2] ?? 0) + fiatDecimals).split('.')[0] as string)
    : undefined
}

const formats = new Map<string, Intl.NumberFormat>()

export function formatFiat(value: bigint, currency: string): string {
  const isIso = currency.length === 3 && !['btc', 'eth'].includes(currency)
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat('en-US', isIso ? { style: 'currency', currency } : { maximumFractionDigits: 6 })
  formats.set(currency, format)
  // Given text, Intl formats the exact decimal.
  const text = format.format(toDecimal(value, fiatDecimals) as `${number}`)
  return isIso ? text : `${text} ${currency.toUpperCase()}`
}
