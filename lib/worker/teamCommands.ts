import * as z from 'zod/mini'
import { signerRefSchema } from '../domain/requests'
import { importTeamFile } from '../wallet/team/importTeamFile'
import { previewTeamFile } from '../wallet/team/previewTeamFile'
import { outlineTeamFile, signTeamFile } from '../wallet/team/signTeamFile'
import { acknowledgeAlarms } from '../wallet/watchdog/alarms'
import { ids, text } from './inputs'

/** The commands of the watchdog and the team file, and the schema of each one's input. */
export const teamCommands = {
  acknowledgeAlarms,
  importTeamFile,
  outlineTeamFile,
  previewTeamFile,
  signTeamFile,
}

const fileWithConsents = z.object({ text, accepted: z.optional(ids) })

export const teamInputs = {
  acknowledgeAlarms: z.object({ ids }),
  importTeamFile: fileWithConsents,
  outlineTeamFile: z.object({ safes: ids }),
  previewTeamFile: fileWithConsents,
  signTeamFile: z.object({ safes: ids, signer: signerRefSchema }),
}
