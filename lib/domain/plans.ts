import * as z from 'zod/mini'
import { callSchema } from '../safe/transactions'

/** Several transactions that belong together: the parts of a payout, or one key's replacement in many Safes. */
export const planSchema = z.object({
  id: z.string(),
  title: z.string(),
  createdAt: z.number(),
  steps: z.array(
    z.object({
      safe: z.string(),
      calls: z.array(callSchema),
      /** Set once an owner has signed it. */ proposal: z.optional(z.string()),
    }),
  ),
})

export type Plan = z.infer<typeof planSchema>

/** A batch that the user saved in the builder. */
export const draftSchema = z.object({
  id: z.string(),
  safe: z.string(),
  name: z.string(),
  calls: z.array(callSchema),
})
