import { quote } from '../core/text'
import { isArchive } from './input'
import type { Worksheet } from './worksheet'

export const warningsOfOthers = (read: Worksheet, all: readonly Worksheet[]): string[] =>
  all.some((sheet) => sheet !== read && sheet.text.trim())
    ? [`Of the workbook's sheets, only ${quote(read.name ?? '')} is read.`]
    : []

/** The sheets of an xlsx file, or a text file as one sheet. */
export const readWorksheets = async (bytes: Uint8Array): Promise<Worksheet[]> =>
  isArchive(bytes)
    ? (await import('./workbook')).readWorkbook(bytes)
    : [{ text: (await import('./text')).decodeText(bytes) }]
