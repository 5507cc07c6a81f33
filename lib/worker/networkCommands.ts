import * as z from 'zod/mini'
import { chainId } from '../core/schemas'
import { parseChain } from '../domain/settings'
import { resetChain, saveChain } from '../wallet/settings/chains'

/** The commands of the networks' options, and the schema of each one's input. */
export const networkCommands = {
  resetChain,
  saveChain,
}

export const networkInputs = {
  resetChain: z.object({ id: chainId }),
  // A form sends this as it was typed, so the error names the form.
  saveChain: z.transform(parseChain),
}
