import * as z from 'zod/mini'
import { hex } from '../core/schemas'
import { deviceAccountSchema } from '../domain/devices'
import { connectDevice } from '../wallet/devices/connectDevice'
import { answerDeviceCall, cancelDeviceCall, takeDeviceCall } from '../wallet/devices/deviceCalls'
import { resendTransaction } from '../wallet/transactions/resendTransaction'
import { flag, text } from './inputs'

/** The commands for devices and for what Shards broadcasts itself, and the schema of each one's input. */
export const deviceCommands = {
  answerDeviceCall,
  cancelDeviceCall,
  connectDevice,
  resendTransaction,
  takeDeviceCall,
}

export const deviceInputs = {
  answerDeviceCall: z.object({ call: text, signature: hex }),
  cancelDeviceCall: z.object({ call: text }),
  connectDevice: z.object({ name: text, accounts: z.array(deviceAccountSchema) }),
  resendTransaction: z.object({ id: text, isCancellation: z.boolean() }),
  takeDeviceCall: z.object({ call: text, page: text, isByUser: flag }),
}
