import * as z from 'zod/mini'
import { second } from '../core/constants'

/** `id` is new each time that a screen begins to show something. */
const watchSchema = z.discriminatedUnion('kind', [
  /** One Safe, whose figures should be no older than `every` milliseconds. */
  z.object({
    kind: z.literal('safe'),
    id: z.string(),
    safe: z.string(),
    every: z.number().check(z.gte(second)),
  }),
  z.object({ kind: z.literal('safes'), id: z.string() }),
  /** The accounts of the wallets that could sign. */
  z.object({ kind: z.literal('wallets'), id: z.string() }),
])

export type Watch = z.infer<typeof watchSchema>

/** All that a screen is watching now. It goes over the screen's port as an object, where a command is text. */
export const watchingSchema = z.object({ watching: z.array(watchSchema) })

export type Watching = z.infer<typeof watchingSchema>
