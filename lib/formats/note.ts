import { limits } from '../core/limits'
import { tidyMemo } from './memos'

export const longestNote = limits.memoLength

/** Ends a note that has lost its end. */
export const cutMark = '…'

/** One line within the limit, or nothing. */
export const readNote = (written: unknown): string | undefined =>
  (typeof written === 'string' && tidyMemo(written)) || undefined
