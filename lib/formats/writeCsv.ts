import Papa from 'papaparse'
import { hasHiddenCharacters, reveal } from '../core/text'

type Decimal = { decimal: string }

export type Cell = string | number | bigint | Decimal | undefined

/** A number that Shards wrote, so that its minus sign is not taken for a formula's. */
export const decimal = (plain: string): Decimal => ({ decimal: plain })

/** Where the comma is the decimal mark, spreadsheets expect semicolons between cells. */
export type CsvStyle = 'comma' | 'semicolon'

// Opened with another separator, a spreadsheet begins a cell in the middle of ours, and heeds no quote around it.
const cellStart = String.raw`(?:^|[,;|\t\r\n])[ "]*`
const formulaStart = "'*[=+\\-@＝＋－＠]"
const bareFormula = new RegExp(`(?<=${cellStart})(?=${formulaStart})`, 'g')
const guardedFormula = new RegExp(`(?<=${cellStart})'(?=${formulaStart})`, 'g')

/** An apostrophe keeps text from running as a formula or losing its leading zeros, and a hidden character is spelt out. */
const guard = (text: string): string =>
  reveal(text)
    .replace(bareFormula, "'")
    .replace(/^(?='*0\d+$)/, "'")

/** The text that `writeCsv` was given. */
export const unguard = (cell: string): string =>
  cell
    .replace(guardedFormula, '')
    .replace(/^'(?='*0\d+$)/, '')
    .replace(/⟨U\+([0-9A-F]{4,5})⟩/g, (spelt, code: string) => {
      const character = String.fromCodePoint(Number.parseInt(code, 16))
      return hasHiddenCharacters(character) ? character : spelt
    })

export function writeCsv(fields: string[], rows: unknown[][], style: CsvStyle = 'comma'): string {
  const textOf = (cell: unknown): unknown => {
    if (typeof cell === 'string') return guard(cell)
    const plain = (cell as Partial<Decimal> | undefined)?.decimal
    return (style === 'comma' ? plain : plain?.replace('.', ',')) ?? cell
  }
  const text = Papa.unparse(
    { fields, data: rows.map((row) => row.map(textOf)) },
    { delimiter: style === 'comma' ? ',' : ';', quotes: (cell) => /[,;|\t]|^'|⟨/.test(String(cell)) },
  )
  return `${text}\r\n`
}
