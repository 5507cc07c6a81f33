import * as z from 'zod/mini'
import { memoSchema } from '../safe/payouts'
import { callSchema } from '../safe/transactions'
import type { Proposal } from './proposals'

/** Several transactions that belong together: the parts of a payout, or one key's replacement in many Safes. */
export const planSchema = z.object({
  id: z.string(),
  title: z.string(),
  createdAt: z.number(),
  steps: z.array(
    z.object({
      safe: z.string(),
      calls: z.array(callSchema),
      memos: z.optional(z.array(memoSchema)),
      /** Written before a wallet is asked, and taken away only with a proposal that nobody can execute. */
      proposal: z.optional(z.string()),
      /** It came from a backup, which cannot know what was paid after it was made. */
      isRestored: z.optional(z.boolean()),
    }),
  ),
})

export type Plan = z.infer<typeof planSchema>

/** A step whose proposal cannot be found may well have been paid. */
export function standingOf(
  step: Plan['steps'][number],
  proposal: Proposal | undefined,
): 'unpaid' | 'under-way' | 'paid' | 'unknown' {
  if (!step.proposal) return step.isRestored ? 'unknown' : 'unpaid'
  switch (proposal?.status.step) {
    case undefined:
    case 'spent':
      return 'unknown'
    case 'executed':
      return 'paid'
    case 'failed':
    case 'replaced':
      return 'unpaid'
    default:
      return 'under-way'
  }
}
