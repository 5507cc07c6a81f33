// The xlsx reader. It is large, so it is imported only once a workbook has come.
import readXlsxFile from 'read-excel-file/universal'
import { invalid, isKind } from '../core/errors'
import { shiftDecimal } from '../core/fiat'
import { limits } from '../core/limits'
import { significantDigits, spreadsheetDigits } from './decimals'
import { assertFileSize } from './input'
import { checkedWorkbook } from './workbookParts'
import type { NumberKind, Worksheet } from './worksheet'

type Cell = { text: string; kind?: NumberKind }

/** As many as it takes to write any binary number so that it reads back the same. */
const storedDigits = 17

/**
 * A spreadsheet holds a binary number, stores 1200.1 as 1200.0999999999999, and shows 15 digits of it.
 * Those are what its author saw. A huge one keeps its exponent, so that it is never taken for an NFT's id.
 */
function numberCell(stored: string): Cell {
  const shown = /^-?[\d.]+(e[+-]?\d+)?$/i.test(stored) ? Number(stored).toPrecision(spreadsheetDigits) : ''
  const [, digits, exponent = '0'] = /^(-?[\d.]+)(?:e([+-]\d+))?$/.exec(shown) ?? []
  if (!digits) return { text: stored }
  if (Number(exponent) > 0) return { text: shown, kind: 'rounded' }
  const isRounded = significantDigits(shown) === spreadsheetDigits || significantDigits(stored) > storedDigits
  return { text: shiftDecimal(digits, Number(exponent)), kind: isRounded ? 'rounded' : 'exact' }
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return { text: value.toJSON()?.slice(0, 10) ?? '#VALUE!' }
  return typeof value === 'object' && value ? (value as Cell) : { text: String(value ?? '') }
}

/** Each row stays one line, so that errors name the row that the spreadsheet shows. */
function written({ text }: Cell): string {
  const line = text.replace(/[\t\r\n]+/g, ' ')
  return line.includes('"') ? `"${line.replaceAll('"', '""')}"` : line
}

export async function readWorkbook(bytes: Uint8Array): Promise<Worksheet[]> {
  assertFileSize(bytes.length)
  try {
    const checked = new Blob([checkedWorkbook(bytes) as Uint8Array<ArrayBuffer>])
    const sheets = await readXlsxFile(checked, { parseNumber: numberCell, trim: false })
    let length = 0
    return sheets.map(({ sheet: name, data }) => {
      const rows = data.map((row) => row.map(cellOf))
      // One long text can stand in every cell.
      for (const row of rows) for (const { text } of row) length += text.length
      if (length > limits.fileBytes)
        throw invalid(`The workbook holds more text than the limit of ${limits.fileBytes / 1_000_000} MB.`)
      return {
        name,
        text: rows.map((row) => row.map(written).join('\t')).join('\n'),
        numbers: rows.map((row) => row.map(({ kind }) => kind)),
      }
    })
  } catch (error) {
    if (isKind(error, 'invalid-input')) throw error
    throw invalid('This workbook is damaged, and cannot be read. Save it again, as xlsx or CSV.', error)
  }
}
