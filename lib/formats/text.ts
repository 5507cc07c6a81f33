import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { chardet } from 'jschardet'
import { invalid } from '../core/errors'
import { acceptText, assertFileSize, isArchive } from './input'

/** @deprecated Import these from `./input`. */
export { assertFileSize, isArchive, unfenced, unwrapped } from './input'

/** What Windows and spreadsheets save. */
const includeEncodings = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252']

/** A file's text. The detector is large, so a page imports this only when it is given a file. */
export function decodeText(bytes: Uint8Array, { anySize = false } = {}): string {
  if (!anySize) assertFileSize(bytes.length)
  if (isArchive(bytes)) throw invalid('This is a spreadsheet or an archive, not text. Save it as CSV first.')
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf && bytes[2] === 0x11)
    throw invalid('This is an old xls file, or a workbook with a password. Save it as CSV first.')
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 })
  // The detector spells "utf-16le" as Python does.
  return acceptText(legacyHookDecode(bytes, encoding?.replace('16-', '16')), { anySize })
}
