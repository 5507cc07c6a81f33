// Which mark is the decimal one. One cell never decides how another is read.
import { invalid } from '../core/errors'
import { quote } from '../core/text'
import { type DecimalMark, markNames, markOf, marksShownBy } from './numbers'
import type { PayoutSheet, SheetRow } from './payoutSheet'

/** A row whose cells cannot be told apart has no amount to go by, and a workbook's number has no mark. */
const isWritten = ({ problem, number }: SheetRow): boolean => !problem && !number

const amountsOf = (rows: readonly SheetRow[]): string[] =>
  rows.filter(isWritten).map(({ cells }) => cells.amount)

export const ambiguousRows = (rows: readonly SheetRow[]): SheetRow[] =>
  rows.filter((row) => isWritten(row) && markOf(row.cells.amount) === 'either')

/** Where commas part the cells and no amount has one, the point is the decimal mark. */
export const impliedMark = ({ rows, header }: Pick<PayoutSheet, 'rows' | 'header'>): '.' | undefined =>
  header.delimiter === ',' && !amountsOf(rows).some((amount) => amount.includes(',')) ? '.' : undefined

/** For a reader with nobody to ask: the mark of all the amounts that show one, if they outnumber the ambiguous. */
export function agreedMark(rows: readonly SheetRow[]): DecimalMark | undefined {
  const marks = amountsOf(rows).map(markOf)
  const [points = 0, commas = 0, ambiguous = 0] = ['.', ',', 'either'].map(
    (mark) => marks.filter((each) => each === mark).length,
  )
  if ((points > 0 && commas > 0) || points + commas <= ambiguous) return undefined
  return points > 0 ? '.' : ','
}

export function assertFitsMark(amount: string, mark: DecimalMark | undefined): void {
  if (mark && markOf(amount) === (mark === '.' ? ',' : '.'))
    throw invalid(`${quote(amount)} does not fit the sheet's number format, which has a ${markNames[mark]}.`)
}

export function warningsOfAmounts(rows: readonly SheetRow[]): string[] {
  const amounts = amountsOf(rows)
  return [
    ...(marksShownBy(amounts).length > 1
      ? ['Some amounts have a decimal point and some a decimal comma. Check each.']
      : []),
    ...(amounts.some((amount) => /\d{5}e/i.test(amount))
      ? ['A spreadsheet may have rounded the amounts that are in scientific notation. Check them.']
      : []),
  ]
}
