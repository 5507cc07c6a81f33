import Papa from 'papaparse'
import { isEnsName } from '../core/addresses'

/** One line, or several where a quoted cell holds line breaks. */
export type CsvRecord = { text: string; values: string[]; hasOpenQuote: boolean }

/** Loose on purpose: a mistyped address still shows that its line was meant as a row. */
export const namesSomeone = (cell: string): boolean =>
  /0x[0-9a-z]{30}/i.test(cell) || (cell.length < 300 && isEnsName(cell.replace(/^[\s"'#]+|[\s"]+$/g, '')))

export function readRecord(text: string, delimiter: string): CsvRecord {
  // A space before an opening quote would make the quote part of the cell. Quoted text is stepped over.
  const quoted = new RegExp(`(?:(?<=^|[${delimiter}]) {0,20}|(?<="))("[^"]*")`, 'g')
  const { data, errors } = text.includes('"')
    ? Papa.parse<string[]>(text.replace(quoted, '$1').trimEnd(), { delimiter, newline: '\n' })
    : { data: [text.split(delimiter)], errors: [] }
  const hasOpenQuote = errors.length > 0 || data.length > 1
  const values = hasOpenQuote ? text.replaceAll('"', '').split(delimiter) : (data[0] ?? [])
  return { text, values: values.map((cell) => cell.trim()), hasOpenQuote }
}

const hasOddQuotes = (line: string): boolean => (line.length - line.replaceAll('"', '').length) % 2 === 1

/** Two stray quotes make one well-formed cell of all the rows between them. */
const swallowsRows = ({ values }: CsvRecord, delimiter: string): boolean =>
  values.some(
    (cell) =>
      cell.includes('\n') &&
      cell.split('\n').some((line) => line.includes(delimiter) && line.split(delimiter).some(namesSomeone)),
  )

/** The record that begins at `lines[start]`. A quote that is not closed spoils its own line and no other. */
export function recordAt(lines: readonly string[], start: number, delimiter: string): CsvRecord {
  const alone = readRecord(lines[start] ?? '', delimiter)
  if (!alone.hasOpenQuote || !hasOddQuotes(alone.text)) return alone
  let end = start + 1
  while (end < lines.length && !hasOddQuotes(lines[end] ?? '')) end++
  const joined = readRecord(lines.slice(start, end + 1).join('\n'), delimiter)
  return joined.hasOpenQuote || swallowsRows(joined, delimiter) ? alone : joined
}
