import { readSheet } from '../../formats/payouts'
import type { HeldSheet } from './useSheet'

/** A roster or a past payout, as the sheet in hand. */
export const reusedSheet = (text: string, warnings: string[] = []): HeldSheet => ({
  sheet: { ...readSheet(text), warnings },
  answers: {},
  hasOldMemos: true,
})
