import * as z from 'zod/mini'
import { methodSchema } from '../safe/methods'
import { callSchema } from '../safe/transactions'

/** A batch that the user saved in the builder. */
export const savedBatchSchema = z.object({
  id: z.string(),
  safe: z.string(),
  name: z.string(),
  calls: z.array(callSchema),
  methods: z.optional(z.array(methodSchema)),
  /** The review that the batch in hand was last sent to. */
  request: z.optional(z.string()),
})
