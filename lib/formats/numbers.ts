import { invalid } from '../core/errors'
import { shiftDecimal } from '../core/fiat'
import { quote } from '../core/text'
import { bare } from './table'

export type DecimalMark = '.' | ','

/** The plain decimal that `text` means if `mark` is the decimal mark, or nothing if it then is no number. */
function readAs(text: string, mark: DecimalMark): string | undefined {
  const [, digits = '', exponent = '0'] = /^\+?([^e]{1,120})(?:e([+-]?\d{1,3}))?$/i.exec(text) ?? []
  const [whole = '', fraction = '', extra] = digits.split(mark)
  const separator = mark === '.' ? "[, '’_]" : "[. '’_]"
  // Groups of three, or India's groups of two before the last.
  const grouped = new RegExp(
    `^[1-9]\\d{0,2}(${separator}\\d{3})+$|^[1-9]\\d?(${separator}\\d{2})+${separator}\\d{3}$`,
  )
  const isWhole = /^\d*$/.test(whole) || (grouped.test(whole) && !/e/i.test(text))
  return extra === undefined && isWhole && /^\d*$/.test(fraction) && /\d/.test(digits)
    ? shiftDecimal(`0${whole.replace(/\D/g, '')}.${fraction}`, Number(exponent))
    : undefined
}

export const decimalMarks: readonly DecimalMark[] = ['.', ',']

export const markNames: Record<DecimalMark, string> = { '.': 'decimal point', ',': 'decimal comma' }

/** The only mark that a cell can be read with, or "either" if each gives another number. */
export function markOf(cell: string): DecimalMark | 'either' | undefined {
  const text = bare(cell)
  const [withPoint, withComma] = [readAs(text, '.'), readAs(text, ',')]
  if (withPoint === withComma) return undefined
  return withComma === undefined ? '.' : withPoint === undefined ? ',' : 'either'
}

/** The marks that some cell can only be read with. */
export function marksShownBy(cells: readonly string[]): DecimalMark[] {
  const shown = cells.map(markOf)
  return decimalMarks.filter((mark) => shown.includes(mark))
}

/** `mark` is the sheet's. Without it, a number that can be read in two ways is refused. */
export function readNumber(cell: string, mark: DecimalMark | undefined): string {
  const text = bare(cell)
  const [withPoint, withComma] = [readAs(text, '.'), readAs(text, ',')]
  if (withPoint !== undefined && withComma !== undefined && withPoint !== withComma) {
    if (!mark)
      throw invalid(
        `${quote(text)} is ambiguous: it can be ${withPoint} or ${withComma}. Write it without a thousands separator, or with another number of decimals.`,
      )
    return mark === '.' ? withPoint : withComma
  }
  const value = withPoint ?? withComma
  if (value !== undefined) return value
  if (/^[-−–(]|-$/.test(text) && /\d/.test(text)) throw invalid(`${quote(text)} is negative.`)
  const retyped = text.replace(/o/gi, '0').replace(/[lI]/g, '1')
  const shown = markOf(retyped)
  const guessedMark = shown === 'either' ? mark : (shown ?? '.')
  const guess = guessedMark && readAs(retyped, guessedMark)
  throw invalid(
    text
      ? `${quote(text)} is not an amount.${guess && /\d/.test(text) ? ` Did you mean ${guess}?` : ''}`
      : 'the amount is missing.',
  )
}
