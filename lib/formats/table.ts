import { invalid } from '../core/errors'
import { inOneList } from '../core/text'
import { type CsvRecord, namesSomeone, readRecord, recordAt } from './csvRecords'

/** `problem` marks a row whose cells cannot be told apart. `text` is the row as the file has it. */
export type TableRow<Column extends string> = {
  line: number
  cells: Record<Column, string>
  problem?: string
  text?: string
}

/** `columns` gives each column's accepted headers, in lower case and without separators. */
export type Layout<Column extends string> = {
  columns: Record<Column, string[]>
  /** Ever vaguer headers. Each list counts only where the column has none from those before it. */
  fallbacks?: Partial<Record<Column, string[][]>>
  required: Column[]
  most: number
}

/** `index` is -1 for a file that has no header line. */
export type Header = { index: number; delimiter: string; keys: string[] }

export type SkippedLine = {
  line: number
  text: string
  reason: 'title' | 'header' | 'empty' | 'note' | 'total' | 'removed'
}

/** Each line up to the last with content is in `rows` or in `skipped`. */
export type Table<Column extends string> = {
  rows: TableRow<Column>[]
  skipped: SkippedLine[]
  header: Header
  delimiter: string
  unread: string[]
}

export const delimiters = [',', ';', '\t', '|']
const linesAboveHeader = 50

const keyOf = (header: string): string =>
  header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')

export const linesOf = (text: string, most?: number): string[] =>
  text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/, most)

export function placesOfColumn<Column extends string>(
  keys: readonly string[],
  { columns, fallbacks }: Layout<Column>,
  column: Column,
): number[] {
  const names = [columns[column], ...(fallbacks?.[column] ?? [])].find((some) =>
    keys.some((key) => some.includes(key)),
  )
  return keys.flatMap((key, index) => (names?.includes(key) ? [index] : []))
}

/** The header is the first line that names the required columns. It also settles the delimiter. */
export function findHeader<Column extends string>(text: string, layout: Layout<Column>): Header | undefined {
  for (const [index, line] of linesOf(text, linesAboveHeader).entries())
    for (const delimiter of delimiters) {
      const keys = readRecord(line.slice(0, 10_000), delimiter).values.map(keyOf)
      if (layout.required.every((column) => placesOfColumn(keys, layout, column).length > 0))
        return { index, delimiter, keys }
    }
  return undefined
}

function placesOf<Column extends string>(keys: string[], layout: Layout<Column>): [Column, number][] {
  return (Object.keys(layout.columns) as Column[]).map((column) => {
    const [place = -1, second] = placesOfColumn(keys, layout, column)
    if (second !== undefined)
      throw invalid(
        `The header has both "${keys[place]}" and "${keys[second]}", so it is not clear which holds the ${column}. Remove one.`,
      )
    return [column, place]
  })
}

/** Sorts the values of records into the header's columns. */
export function rowReader<Column extends string>(
  { keys, delimiter }: Header,
  layout: Layout<Column>,
): (line: number, record: CsvRecord) => TableRow<Column> {
  const places = placesOf(keys, layout)
  const width = keys.findLastIndex(Boolean) + 1
  return (line, { text, values, hasOpenQuote }) => ({
    line,
    text,
    problem: hasOpenQuote
      ? 'a quotation mark is not closed.'
      : values.slice(width).some(Boolean)
        ? `it has more cells than the header. Put quotes around a value that holds "${delimiter}".`
        : undefined,
    cells: Object.fromEntries(places.map(([column, place]) => [column, values[place] ?? ''])) as Record<
      Column,
      string
    >,
  })
}

/** Lines for each row that a file may have, which leaves room for empty lines and notes. */
const linesPerRow = 10

const tooManyRows = (most: number): Error => invalid(`The file has more rows than the limit of ${most}.`)

/** As many as Excel has. */
const mostColumns = 16_384

function usedLines(text: string, delimiter: string, mostRows: number): string[] {
  const lines = linesOf(text)
  const wide = lines.findIndex(
    (line) => line.length >= mostColumns && line.split(delimiter, mostColumns + 1).length > mostColumns,
  )
  if (wide >= 0) throw invalid(`Line ${wide + 1} has more cells than the limit of ${mostColumns}.`)
  // A spreadsheet may save a million empty rows below the last real one.
  const end = lines.findLastIndex((line) => /[^\s,;|]/.test(line)) + 1
  if (end > mostRows * linesPerRow) throw tooManyRows(mostRows)
  return lines.slice(0, end)
}

/** What a spreadsheet shows for a formula that failed, such as #N/A or #REF!. */
export const isFormulaError = (cell: string): boolean => /^#(N\/A|NV|[A-Z/0]{3,12}[!?])$/.test(cell)

/** "#2 Second" in a column of names begins a row, not a note. */
function isNote({ values }: CsvRecord, requiredCells: string[]): boolean {
  const isFilled = requiredCells.every((cell) => cell && !cell.startsWith('#'))
  return (
    Boolean(values[0]?.startsWith('#')) &&
    !isFilled &&
    !values.some(namesSomeone) &&
    !values.some(isFormulaError)
  )
}

export function readTable<Column extends string>(
  text: string,
  layout: Layout<Column>,
  header: Header | undefined = findHeader(text, layout),
): Table<Column> {
  if (!header)
    throw invalid(
      `No header was found. One of the first lines has to name the columns ${inOneList(layout.required)}.`,
    )
  const { index, delimiter, keys } = header
  const readRow = rowReader(header, layout)
  const lines = usedLines(text, delimiter, layout.most)
  const rows: TableRow<Column>[] = []
  const skipped = lines.slice(0, index + 1).map(
    (line, place): SkippedLine => ({
      line: place + 1,
      text: line,
      reason: place === index ? 'header' : /[^\s,;|]/.test(line) ? 'title' : 'empty',
    }),
  )

  function reasonToSkip(record: CsvRecord, { cells }: TableRow<Column>): SkippedLine['reason'] | undefined {
    if (record.values.every((cell) => cell === '')) return 'empty'
    if (record.values.length === keys.length && record.values.map(keyOf).join() === keys.join())
      return 'header'
    const requiredCells = layout.required.map((column) => cells[column])
    return isNote(record, requiredCells) ? 'note' : undefined
  }

  for (let next = index + 1; next < lines.length; ) {
    const record = recordAt(lines, next, delimiter)
    const row = readRow(next + 1, record)
    const reason = reasonToSkip(record, row)
    if (reason) skipped.push({ line: row.line, text: record.text, reason })
    else if (rows.push(row) > layout.most) throw tooManyRows(layout.most)
    next += record.text.split('\n').length
  }
  const used = placesOf(keys, layout).map(([, place]) => place)
  return {
    rows,
    skipped,
    header,
    delimiter,
    unread: keys.filter((key, place) => key && !used.includes(place)),
  }
}

/** A line above the header that names someone may be a row in the wrong place. */
export const warningsOfSkipped = ({ skipped, delimiter }: Table<string>): string[] =>
  skipped
    .filter(({ reason, text }) => reason === 'title' && text.split(delimiter).some(namesSomeone))
    .map(({ line }) => `Line ${line} has an address or a name, but is above the header, so it is skipped.`)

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
