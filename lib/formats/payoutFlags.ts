import { limits } from '../core/limits'
import { quote } from '../core/text'
import { readRecord } from './csvRecords'
import { spreadsheetDigits } from './decimals'
import type { PayoutSheet, ReadRow, SheetRow } from './payoutSheet'

/** A row that can be paid as it stands, but may not mean what it says. */
export type Flag = { line: number; title: string; detail: string }

/** What follows the amount in a column that is not read, if an unquoted comma may have cut it off. */
function possibleRest(
  { header: { delimiter, keys } }: PayoutSheet,
  { cells, text }: SheetRow,
): string | undefined {
  const place = keys.findIndex((key) => key === 'amount' || key === 'value') + 1
  if (delimiter !== ',' || !text || keys[place]?.match(/^(token)?id$/) || !/^\d{1,3}$/.test(cells.amount))
    return undefined
  const rest = readRecord(text, delimiter).values[place] ?? ''
  return /^\d{1,3}$|^\d{3}\.\d+$/.test(rest) && text.includes(`${cells.amount},${rest}`) ? rest : undefined
}

export function flagsOf(sheet: PayoutSheet, read: readonly ReadRow[]): Flag[] {
  const hasTokens = sheet.rows.some(({ cells }) => cells.token)
  return sheet.rows.flatMap((row, index) => {
    const payout = read[index]?.payout
    if (!payout) return []
    const flags: Flag[] = []
    const flag = (title: string, detail: string): void => void flags.push({ line: row.line, title, detail })
    if (hasTokens && !row.cells.token && !row.cells.type)
      flag('No token', 'the token is blank among rows that have one, so it pays the native token.')
    if (payout.amount === '0') flag('Zero', 'the amount is zero.')
    if (row.text?.trimStart().startsWith('#'))
      flag('Begins with #', 'it begins with #, but is a payment and not a note.')
    if (row.number === 'rounded')
      flag(
        'Rounded?',
        `a spreadsheet keeps ${spreadsheetDigits} digits of a number, so it pays ${payout.amount}. For more, format the cell as text.`,
      )
    if (payout.memo?.endsWith('…') && !row.cells.memo.endsWith('…'))
      flag('Long memo', `the memo is cut to ${limits.memoLength} characters.`)
    const rest = possibleRest(sheet, row)
    if (rest)
      flag(
        'Cut at a comma?',
        `it pays ${payout.amount}. If ${quote(`${row.cells.amount},${rest}`)} is one amount, put quotes around it.`,
      )
    return flags
  })
}
