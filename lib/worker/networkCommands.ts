import * as z from 'zod/mini'
import { chainId } from '../core/schemas'
import { parseChain } from '../domain/settings'
import { exportRehearsal } from '../wallet/rehearsal/exportRehearsal'
import { addNetwork } from '../wallet/settings/addNetwork'
import { resetChain, saveChain } from '../wallet/settings/chains'

/** The commands of the networks' options, and the schema of each one's input. */
export const networkCommands = {
  addNetwork,
  exportRehearsal,
  resetChain,
  saveChain,
}

export const networkInputs = {
  exportRehearsal: z.object({ safe: z.string() }),
  resetChain: z.object({ id: chainId }),
  // A form sends these as they were typed, so the error names the form.
  addNetwork: z.transform(parseChain),
  saveChain: z.transform(parseChain),
}
