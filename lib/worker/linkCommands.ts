import * as z from 'zod/mini'
import { openShared } from '../wallet/proposals/openShared'
import { pasted } from './inputs'

/** The commands for what people pass to each other by hand, and the schema of each one's input. */
export const linkCommands = {
  openShared,
}

export const linkInputs = {
  openShared: z.extend(pasted, { onlyIfClean: z.optional(z.boolean()) }),
}
