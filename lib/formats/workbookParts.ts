// What an xlsx file unpacks to, held to limits that its reader does not have.
import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from 'fflate'
import { invalid } from '../core/errors'
import { limits } from '../core/limits'
import { count } from '../core/text'

/** Deflate packs at most about 1,000 to 1, so one step cannot run far past the limit. */
const step = 4096
const mostParts = 1000
/** The reader's time grows with the square of the sheets that these parts list. */
const longestIndex = 500_000

/** The sizes that an archive states may be false, so the bytes are counted as they come. */
function unpack(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const parts = new Map<string, Uint8Array[]>()
  let [size, unfinished] = [0, 0]
  const archive = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return
    const chunks: Uint8Array[] = []
    parts.set(file.name, chunks)
    unfinished++
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error
      size += chunk.length
      chunks.push(chunk)
      if (isLast) unfinished--
    }
    file.start()
  })
  archive.register(UnzipInflate)
  for (let at = 0; at < bytes.length; at += step) {
    archive.push(bytes.subarray(at, at + step), at + step >= bytes.length)
    if (size > limits.workbookBytes)
      throw invalid(`The workbook unpacks to more than the limit of ${limits.workbookBytes / 1_000_000} MB.`)
    if (parts.size > mostParts) throw invalid(`The workbook has more parts than the limit of ${mostParts}.`)
  }
  if (unfinished > 0) throw new Error('The archive is cut off.')
  return parts
}

/** The reader would give an error such as #N/A as an empty cell, and an empty token means the coin. */
const withErrorsAsText = (sheet: string): string => sheet.replace(/(\st=["'])e(?=["'])/g, '$1str')

/** Formatting alone can reach the last of a million rows. */
const withoutEmptyCells = (sheet: string): string =>
  sheet.replace(/<c\s[^<>]*\/>/g, '').replace(/<row\s[^<>]*(\/>|><\/row>)/g, '')

function assertCalculated(sheet: string): void {
  const bareFormulas = sheet.matchAll(/<c\s([^<>]*)><f\b[^<>]*>(?:[^<]*<\/f>)?(<v ?\/>|<v><\/v>)?<\/c>/g)
  for (const [, attributes = '', value] of bareFormulas)
    if (!value || !attributes.includes('t="str"'))
      throw invalid(
        `The formula in cell ${/\br="(\w{1,10})"/.exec(attributes)?.[1] ?? 'of a sheet'} has no saved result. Open the file in a spreadsheet program, and save it again.`,
      )
}

/** The reader fills the whole rectangle up to the farthest cell. */
function areaOf(sheet: string): number {
  let [rows, columns] = [0, 1]
  for (const [, place = ''] of sheet.matchAll(/(?<!\sxmlns)[\s:"']r\s*=\s*["']([^"']{0,20})/g)) {
    const [, letters = '', row] = /^([A-Z]{0,3})(\d{1,7})$/.exec(place) ?? []
    if (!row) throw new Error('A cell has no proper place.')
    rows = Math.max(rows, Number(row))
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    )
  }
  return rows * columns
}

/** The same workbook, checked and with no compression. Its reader would unpack in a Worker, which an extension may not start. */
export function checkedWorkbook(bytes: Uint8Array): Uint8Array {
  const parts = unpack(bytes)
  if (!parts.has('xl/workbook.xml'))
    throw invalid('This is an archive, but no xlsx workbook. Save it as xlsx or CSV first.')
  let area = 0
  const checked = Array.from(parts, ([name, chunks]) => {
    const content = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0))
    let at = 0
    for (const chunk of chunks) {
      content.set(chunk, at)
      at += chunk.length
    }
    if (name.includes('workbook.xml') && content.length > longestIndex)
      throw invalid('The workbook has too many sheets or names. Save the one sheet as a file of its own.')
    const xml = strFromU8(content)
    if (!/[<:]sheetData/.test(xml)) return [name, content]
    assertCalculated(xml)
    const sheet = withoutEmptyCells(withErrorsAsText(xml))
    area += areaOf(sheet)
    if (area > limits.workbookCells)
      throw invalid(`The workbook spans more than the limit of ${count(limits.workbookCells, 'cell')}.`)
    return [name, strToU8(sheet)]
  })
  return zipSync(Object.fromEntries(checked), { level: 0 })
}
