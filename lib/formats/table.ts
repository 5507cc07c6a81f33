import Papa from 'papaparse'
import { invalid } from '../core/errors'

/** `problem` marks a row whose cells cannot be told apart. */
export type TableRow<Column extends string> = {
  line: number
  cells: Record<Column, string>
  problem?: string
}

/** `columns` gives each column's accepted headers, in lower case and without separators. */
export type Layout<Column extends string> = {
  columns: Record<Column, string[]>
  required: Column[]
  most: number
}

const delimiters = [',', ';', '\t', '|']
const linesAboveHeader = 50

const keyOf = (header: string): string =>
  header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')

const cellsOf = (line: string, delimiter: string): string[] =>
  Papa.parse<string[]>(line, { delimiter }).data[0] ?? []

const linesOf = (text: string, most?: number): string[] =>
  text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/, most)

/** The header is the first line that names the required columns. It also settles the delimiter. */
export function findHeader<Column extends string>(
  text: string,
  { columns, required }: Layout<Column>,
): { index: number; delimiter: string; keys: string[] } | undefined {
  for (const [index, line] of linesOf(text, linesAboveHeader).entries())
    for (const delimiter of delimiters) {
      const keys = cellsOf(line.slice(0, 10_000), delimiter).map(keyOf)
      if (required.every((column) => keys.some((key) => columns[column].includes(key))))
        return { index, delimiter, keys }
    }
  return undefined
}

function placesOf<Column extends string>(keys: string[], { columns }: Layout<Column>): [Column, number][] {
  return (Object.keys(columns) as Column[]).map((column) => {
    const [place = -1, second] = keys.flatMap((key, index) => (columns[column].includes(key) ? [index] : []))
    if (second !== undefined)
      throw invalid(
        `The header has both "${keys[place]}" and "${keys[second]}", so it is not clear which holds the ${column}. Remove one.`,
      )
    return [column, place]
  })
}

/** Lines for each row that a file may have, which leaves room for empty lines and notes. */
const linesPerRow = 10

function bodyOf(text: string, header: number, delimiter: string, mostRows: number): string {
  const lines = linesOf(text)
  // A spreadsheet may save a million empty rows below the last real one.
  const end = lines.findLastIndex((line) => /[^\s,;|]/.test(line)) + 1
  if (end > mostRows * linesPerRow) throw invalid(`The file has more rows than the limit of ${mostRows}.`)
  // A space before an opening quote would make the quote part of the cell. Quoted text is stepped over.
  const quoted = new RegExp(`(?:(?<=^|[${delimiter}]) {0,20}|(?<="))("[^"]*")`, 'gm')
  return lines
    .slice(header + 1, end)
    .join('\n')
    .replace(quoted, '$1')
}

export function readTable<Column extends string>(
  text: string,
  layout: Layout<Column>,
): { rows: TableRow<Column>[]; delimiter: string; unread: string[] } {
  const header = findHeader(text, layout)
  if (!header)
    throw invalid(
      `No header was found. One of the first lines has to name the columns ${layout.required.join(' and ')}.`,
    )
  const { index, delimiter, keys } = header
  const places = placesOf(keys, layout)
  const width = keys.findLastIndex(Boolean) + 1
  const body = bodyOf(text, index, delimiter, layout.most)
  const rows: TableRow<Column>[] = []
  let next = index + 2
  Papa.parse<string[]>(body, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      const line = next
      next += data.join('').split('\n').length
      const values = data.map((cell) => cell.trim())
      const isNote = values[0]?.startsWith('#') && !/0x[0-9a-f]{40}/i.test(values.join())
      if (isNote || values.every((cell) => cell === '') || values.map(keyOf).join() === keys.join()) return
      if (rows.length >= layout.most)
        throw invalid(`The file has more rows than the limit of ${layout.most}.`)
      const problem =
        errors.length > 0
          ? 'a quotation mark is not closed.'
          : values.slice(width).some(Boolean)
            ? `it has more cells than the header. Put quotes around a value that holds "${delimiter}".`
            : undefined
      rows.push({
        line,
        problem,
        cells: Object.fromEntries(places.map(([column, place]) => [column, values[place] ?? ''])) as Record<
          Column,
          string
        >,
      })
    },
  })
  return {
    rows,
    delimiter,
    unread: keys.filter((key, place) => key && !places.some(([, each]) => each === place)),
  }
}

/** Undoes what spreadsheets put around a value to keep it as text, and the invisible characters that copying leaves. */
export const bare = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/^[\u200b-\u200f\ufeff]+|(?<![\u200b-\u200f\ufeff])[\u200b-\u200f\ufeff]+$/g, '')
    .replace(/^'/, '')
    .replace(/^="(.*)"$/, '$1')
    .trim()

/** One error that lists every bad row. */
export function refuseRows(problems: readonly { line: number; problem?: string }[]): void {
  const lines = problems
    .filter(({ problem }) => problem)
    .map(({ line, problem }) => `Line ${line}: ${problem}`)
  if (lines.length > 0) throw invalid(lines.join('\n'))
}
