// A sheet's own "Total" rows. They pay nobody, and are checked against the rows that do.

import { toDecimal } from '../core/amounts'
import { messageOf } from '../core/errors'
import { grouped } from '../core/text'
import { namesSomeone, readRecord } from './csvRecords'
import { placesIn, scaled, significantDigits, spreadsheetDigits, sumOf } from './decimals'
import { type DecimalMark, decimalMarks, readNumber } from './numbers'
import type { PayoutSheet, ReadRow, SheetRow, TotalRow } from './payoutSheet'
import { bare } from './table'

const label = /^(?:grand |(sub)[ -]?)?(?:totals?|sum|summe|gesamt)(?: \(?([\w.]{2,12})\)?)? ?:?$/i

export function asTotal(
  { line, cells, text = '', problem }: SheetRow,
  delimiter: string,
): TotalRow | undefined {
  if (problem || !cells.amount || cells.receiver.length > 40 || namesSomeone(cells.receiver)) return undefined
  const places = cells.receiver ? [cells.receiver] : readRecord(text, delimiter).values
  const [whole, sub, suffix = ''] = places.map((cell) => label.exec(bare(cell))).find(Boolean) ?? []
  // "Total Security" is someone's name.
  if (!whole || (suffix && !/[A-Z]{2}|^(amount|due|paid)$/.test(suffix))) return undefined
  const symbol = /^(amount|due|paid)$/i.test(suffix) ? '' : suffix
  const token = bare(cells.token)
  return {
    line,
    amount: cells.amount,
    asset: token === whole ? symbol : token || symbol,
    isSubtotal: Boolean(sub),
  }
}

type Part = { line: number; asset: string; amount: string }

/** The sums that a total may stand for, the likeliest first. */
function sumsFor({ asset }: TotalRow, parts: readonly Part[]): string[] {
  const sumIn = (wanted: string): string =>
    sumOf(parts.filter((part) => part.asset === wanted).map(({ amount }) => amount))
  const assets = new Set(parts.map((part) => part.asset))
  if (assets.has(asset.toLowerCase()) && asset) return [sumIn(asset.toLowerCase())]
  // A symbol cannot be told from the rows' addresses here.
  if (asset && assets.size > 0) return [...assets].slice(0, 20).map(sumIn)
  return [sumOf(parts.map(({ amount }) => amount)), ...(assets.has('') ? [sumIn('')] : [])]
}

function differenceOf(a: string, b: string): { size: string; isTiny: boolean } {
  const places = Math.max(placesIn(a), placesIn(b))
  const signed = scaled(a, places) - scaled(b, places)
  const size = signed < 0n ? -signed : signed
  return {
    size: toDecimal(size, places),
    isTiny: size * 10n ** BigInt(spreadsheetDigits - 2) <= scaled(a, places),
  }
}

function problemOf(
  total: TotalRow,
  parts: readonly Part[],
  mark: DecimalMark | undefined,
): string | undefined {
  const stated = (mark ? [mark] : decimalMarks).map((each) => readNumber(total.amount, each))
  const sums = sumsFor(total, parts)
  // Three thirds of 100, as a spreadsheet keeps them, do not quite make 100.
  const isRounded = parts.some(({ amount }) => significantDigits(amount) >= spreadsheetDigits - 1)
  const agree = (a: string, b: string): boolean => a === b || (isRounded && differenceOf(a, b).isTiny)
  if (stated.some((each) => sums.some((sum) => agree(each, sum)))) return undefined
  const [[said = '0'], [sum = '0']] = [stated, sums]
  return `the ${total.isSubtotal ? 'subtotal' : 'total'} says ${grouped(said)}, but the rows add up to ${grouped(sum)}: a difference of ${grouped(differenceOf(said, sum).size)}.`
}

/** The totals that are wrong. Nothing is said while a row cannot be read, since the sum is then not known. */
export function checkTotals(
  { totals = [], mark }: PayoutSheet,
  read: readonly ReadRow[],
): { line: number; problem: string }[] {
  if (totals.length === 0 || read.some(({ payout }) => !payout)) return []
  const parts = read.map(({ line, payout }) => ({
    line,
    asset: (payout?.symbol ?? payout?.token ?? '').toLowerCase(),
    amount: payout?.amount ?? '0',
  }))
  return totals.flatMap((total, index) => {
    const { line } = total
    const section = parts.filter((part) => part.line < line && part.line > (totals[index - 1]?.line ?? 0))
    // Of several totals, each may close a section of its own, if that leaves no payment unchecked.
    const isSectioned = totals.length > 1 && parts.every((part) => part.line < (totals.at(-1)?.line ?? 0))
    try {
      const [ofSection, ofAll] = [section, parts].map((some) =>
        problemOf(total, some, total.isNumber ? '.' : mark),
      )
      const problem = total.isSubtotal ? ofSection : isSectioned && !ofSection ? undefined : ofAll
      return problem ? [{ line, problem }] : []
    } catch (error) {
      return [{ line, problem: `the total cannot be read: ${messageOf(error)}` }]
    }
  })
}
