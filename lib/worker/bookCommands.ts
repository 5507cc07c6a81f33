import * as z from 'zod/mini'
import { readStatement } from '../wallet/books/readStatement'

/** The commands of the books, and the schema of each one's input. */
export const bookCommands = { readStatement }

export const bookInputs = {
  readStatement: z.object({ safe: z.string(), from: z.optional(z.number()), until: z.optional(z.number()) }),
}
