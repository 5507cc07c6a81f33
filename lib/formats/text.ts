import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { invalid } from '../core/errors'
import { acceptText, assertFileSize, isArchive } from './input'

/** @deprecated Import these from `./input`. */
export { assertFileSize, isArchive, unfenced, unwrapped } from './input'

/**
 * For a file with no byte-order mark. Excel's plain CSV is in Windows-1252. No statistical detector is used, since one takes
 * a sheet of addresses for the other byte order, and a title that begins with "BM" for a picture.
 */
function unmarkedEncodingOf(bytes: Uint8Array): string {
  const zero = bytes.subarray(0, 2).indexOf(0)
  if (zero >= 0) return zero === 0 ? 'utf-16be' : 'utf-16le'
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes)
    return 'utf-8'
  } catch {
    return 'windows-1252'
  }
}

/** Text as Windows and spreadsheets save it. */
export function decodeText(bytes: Uint8Array, { anySize = false } = {}): string {
  if (!anySize) assertFileSize(bytes.length)
  if (isArchive(bytes)) throw invalid('This is a spreadsheet or an archive, not text. Save it as CSV first.')
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf && bytes[2] === 0x11)
    throw invalid('This is an old xls file, or a workbook with a password. Save it as CSV first.')
  return acceptText(legacyHookDecode(bytes, unmarkedEncodingOf(bytes)), { anySize })
}
