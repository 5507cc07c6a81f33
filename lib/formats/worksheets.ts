import { quote } from '../core/text'
import { decodeText, isArchive } from './text'

/** A cell that a workbook holds as a number has no decimal mark to ask about. */
export type NumberKind = 'exact' | 'rounded'

/** One table as text. A workbook's has a name, and tells by row and column which cells are numbers. */
export type Worksheet = { text: string; name?: string; numbers?: (NumberKind | undefined)[][] }

export const warningsOfOthers = (read: Worksheet, all: readonly Worksheet[]): string[] =>
  all.some((sheet) => sheet !== read && sheet.text.trim())
    ? [`Of the workbook's sheets, only ${quote(read.name ?? '')} is read.`]
    : []

/** The sheets of an xlsx file, or a text file as one sheet. */
export const readWorksheets = async (bytes: Uint8Array): Promise<Worksheet[]> =>
  isArchive(bytes) ? (await import('./workbook')).readWorkbook(bytes) : [{ text: decodeText(bytes) }]
