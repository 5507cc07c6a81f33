import * as z from 'zod/mini'
import {
  discardRecording,
  recordFromRequest,
  resumeRecording,
  startRecording,
  stopRecording,
} from '../wallet/recording/recordings'
import { calls, text } from './inputs'

/** The commands for recording a site's flow, and the schema of each one's input. */
export const recordingCommands = {
  discardRecording,
  recordFromRequest,
  resumeRecording,
  startRecording,
  stopRecording,
}

const ofSite = z.object({ origin: text })

export const recordingInputs = {
  discardRecording: ofSite,
  recordFromRequest: z.object({ id: text, calls: z.optional(calls) }),
  resumeRecording: ofSite,
  startRecording: z.extend(ofSite, { safe: text }),
  stopRecording: ofSite,
}
