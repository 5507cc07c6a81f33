import * as z from 'zod/mini'

/** A payout that the user keeps, to pay it again. `sheet` is its CSV, with an address for every payee and token. */
export const rosterSchema = z.object({
  id: z.string(),
  safe: z.string(),
  name: z.string(),
  sheet: z.string(),
  payments: z.int(),
  savedAt: z.number(),
})

export type Roster = z.infer<typeof rosterSchema>

/** A Safe has one roster of each name. */
export const rosterIdOf = (safe: string, name: string): string => `${safe} ${name.trim().toLowerCase()}`
