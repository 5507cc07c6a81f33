import * as z from 'zod/mini'
import { chainId } from '../core/schemas'
import { parseChain } from '../domain/settings'
import { addNetwork } from '../wallet/settings/addNetwork'
import { resetChain, saveChain } from '../wallet/settings/chains'

/** The commands of the networks' options, and the schema of each one's input. */
export const networkCommands = {
  addNetwork,
  resetChain,
  saveChain,
}

export const networkInputs = {
  resetChain: z.object({ id: chainId }),
  // A form sends these as they were typed, so the error names the form.
  addNetwork: z.transform(parseChain),
  saveChain: z.transform(parseChain),
}
