// What the user can answer and change in a sheet. Each gives a new sheet.
import type { Address } from 'viem'
import { readRecord } from './csvRecords'
import type { DecimalMark } from './numbers'
import type { PayoutSheet, SheetRow } from './payoutSheet'
import { payoutLayout } from './payouts'
import { impliedMark } from './sheetMark'
import { bare, rowReader } from './table'

export type Answers = { mark?: DecimalMark; asset?: Address | 'coin'; roundsDown?: boolean }

/** Nothing is guessed here: what the user has not answered stays open. */
export function answered(sheet: PayoutSheet, { mark, asset }: Answers): PayoutSheet {
  const marked = { ...sheet, mark: mark ?? impliedMark(sheet) }
  if (sheet.asset === 'named') return marked
  if (!asset) return { ...marked, asset: 'unknown' }
  const token = asset === 'coin' ? '' : asset
  const rows = sheet.rows.map((row) =>
    row.cells.token || row.cells.type ? row : { ...row, cells: { ...row.cells, token } },
  )
  return { ...marked, rows, asset: 'named' }
}

/** A retyped line goes through the file's own reader, so its fault stays until it is really gone. */
export const retyped = ({ header }: PayoutSheet, line: number, text: string): SheetRow =>
  rowReader(header, payoutLayout)(line, readRecord(text.trimEnd(), header.delimiter))

export const withRow = (sheet: PayoutSheet, row: SheetRow): PayoutSheet => ({
  ...sheet,
  rows: sheet.rows.map((each) => (each.line === row.line ? row : each)),
})

export function withoutRow(sheet: PayoutSheet, removed: SheetRow): PayoutSheet {
  const { line, cells, text } = removed
  const shown = text ?? Object.values(cells).filter(Boolean).join(' ')
  return {
    ...sheet,
    rows: sheet.rows.filter((row) => row.line !== line),
    skipped: [...sheet.skipped, { line, text: shown, reason: 'removed' }],
    removed: [...(sheet.removed ?? []), removed],
  }
}

/** Undoes `withoutRow`, and keeps every other change. */
export const withRowBack = (sheet: PayoutSheet, row: SheetRow): PayoutSheet => ({
  ...sheet,
  rows: [...sheet.rows, row].sort((a, b) => a.line - b.line),
  skipped: sheet.skipped.filter(({ line }) => line !== row.line),
  removed: sheet.removed?.filter(({ line }) => line !== row.line),
})

/** For a total that the user knows to be out of date. */
export const withoutTotal = (sheet: PayoutSheet, line: number): PayoutSheet => ({
  ...sheet,
  totals: sheet.totals?.filter((total) => total.line !== line),
  skipped: sheet.skipped.map((each) => (each.line === line ? { ...each, reason: 'removed' } : each)),
})

export const withoutMemos = (sheet: PayoutSheet): PayoutSheet => ({
  ...sheet,
  rows: sheet.rows.map((row) => ({ ...row, cells: { ...row.cells, memo: '' } })),
})

/** Puts a token, or with none the coin, in the place of a symbol, on every row that has it. */
export const withTokenFor = (
  sheet: PayoutSheet,
  symbol: string,
  token: Address | undefined,
): PayoutSheet => ({
  ...sheet,
  rows: sheet.rows.map((row) =>
    bare(row.cells.token).toLowerCase() === symbol.toLowerCase()
      ? { ...row, cells: { ...row.cells, type: token ? 'erc20' : 'native', token: token ?? '' } }
      : row,
  ),
})

/** Puts an address in the place of a name, on every row that has it. */
export const withAddressFor = (sheet: PayoutSheet, name: string, address: Address): PayoutSheet => ({
  ...sheet,
  rows: sheet.rows.map((row) =>
    bare(row.cells.receiver).toLowerCase() === name
      ? { ...row, cells: { ...row.cells, receiver: address } }
      : row,
  ),
})
