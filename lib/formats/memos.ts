import { limits } from '../core/limits'
import { shorten } from '../core/text'
import { type Memo, memoSchema } from '../safe/payouts'

/** One line, within the limit. The mark of a cut counts too, so that a second reading cuts no more. */
export function tidyMemo(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim()
  return shorten(line, limits.memoLength) === line ? line : shorten(line, limits.memoLength - 1)
}

/** Those of a file's memos that can be read. */
export const readMemos = (written: unknown): Memo[] =>
  (Array.isArray(written) ? written.slice(0, limits.calls) : []).flatMap((each) => {
    const memo = memoSchema.safeParse(each).data
    const text = memo && tidyMemo(memo.text)
    return text ? [{ ...memo, text }] : []
  })
