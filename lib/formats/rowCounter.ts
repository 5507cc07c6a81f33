import type { SheetRow } from './payoutSheet'
import type { Header } from './table'

const isNft = ({ cells }: SheetRow): boolean => /nft|721|1155/i.test(cells.type)

/** The rows whose id is their place in `rows`, counted from 0 or 1, if that holds for most of them. */
function countedAmong(rows: readonly SheetRow[]): SheetRow[] {
  const least = Math.max(1, rows.filter((row) => !isNft(row)).length / 2)
  return (
    [0, 1]
      .map((start) => rows.filter((row, index) => !isNft(row) && row.cells.id === String(start + index)))
      .find((counted) => counted.length > least) ?? []
  )
}

/**
 * Some tools number their token rows in the column `id`. An unquoted "1,5" puts a number there too,
 * so an id is dropped only if it keeps the count, or cannot be the rest of its amount.
 */
export function withoutRowCounter(
  rows: readonly SheetRow[],
  { delimiter }: Header,
): { rows: SheetRow[]; warnings: string[] } {
  const tokenRows = rows.filter((row) => !isNft(row))
  const couldBeCut = ({ cells, text = '' }: SheetRow): boolean =>
    delimiter === ',' &&
    /^\d+$|^[1-9]\d{0,2}([. ']\d{3})+$/.test(cells.amount) &&
    !text.includes(`"${cells.amount}"`)
  const areAllNumbered = tokenRows.every(({ cells }) => /^\d+$/.test(cells.id))
  const counted = new Set([
    ...countedAmong(rows),
    ...countedAmong(tokenRows),
    // With no type, an id may as well be an NFT's.
    ...(areAllNumbered ? tokenRows.filter((row) => row.cells.type && !couldBeCut(row)) : []),
  ])
  return {
    rows: rows.map((row) => (counted.has(row) ? { ...row, cells: { ...row.cells, id: '' } } : row)),
    warnings: [...counted].some(couldBeCut)
      ? [
          'The column id is taken to count the rows. If it holds the decimals of the amounts, put quotes around each amount.',
        ]
      : [],
  }
}
