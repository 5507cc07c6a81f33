import { invalid } from '../core/errors'
import { limits } from '../core/limits'

export function assertFileSize(bytes: number): void {
  if (bytes > limits.fileBytes)
    throw invalid(`The file is larger than the limit of ${limits.fileBytes / 1_000_000} MB.`)
}

/** Takes off the code fence that a chat puts around a whole file. Every line keeps its number. */
export function unfenced(text: string): string {
  const opening = /^\s*```\w*(?=[ \t]*[\r\n])/.exec(text)?.[0]
  const rest = text.slice(opening?.length).trimEnd()
  return opening && rest.endsWith('```') ? opening.replace(/`+\w*/, '') + rest.slice(0, -3) : text
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le'
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8'
}

// Bytes 0x80 to 0x9f of Windows-1252, which some runtimes leave as control characters.
const windowsExtras = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ'

export const isArchive = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3

/** Text as Windows and spreadsheets save it: UTF-8 or UTF-16, with or without a mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array, { anySize = false } = {}): string {
  if (!anySize) assertFileSize(bytes.length)
  if (isArchive(bytes)) throw invalid('This is a spreadsheet or an archive, not text. Save it as CSV first.')
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf && bytes[2] === 0x11)
    throw invalid('This is an old xls file, or a workbook with a password. Save it as CSV first.')
  try {
    return unfenced(new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes))
  } catch {
    return new TextDecoder('windows-1252')
      .decode(bytes)
      .replace(/[\u0080-\u009f]/g, (character) => windowsExtras[character.charCodeAt(0) - 0x80] as string)
  }
}

/** Without the line breaks and quotation marks that chats and mail put into a long link. */
export const unwrapped = (text: string): string => text.replace(/^>+/gm, '').replace(/\s+/g, '')
