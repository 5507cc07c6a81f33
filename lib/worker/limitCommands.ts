import * as z from 'zod/mini'
import { address, uint } from '../core/schemas'
import { callsToSetLimit } from '../wallet/limits/callsToSetLimit'
import { discardLimitPayment, draftLimitPayment } from '../wallet/limits/draftLimitPayment'
import { giveUpLimitPayment } from '../wallet/limits/giveUpLimitPayment'
import { listLimits } from '../wallet/limits/listLimits'
import { payFromLimitReviewed } from '../wallet/review/gate'
import { reviewLimitPayment } from '../wallet/review/reviewLimitPayment'
import { accepted, byId, text } from './inputs'

/** The commands of the spending limits, and the schema of each one's input. */
export const limitCommands = {
  callsToSetLimit,
  discardLimitPayment,
  draftLimitPayment,
  giveUpLimitPayment,
  listLimits,
  payFromLimit: payFromLimitReviewed,
  reviewLimitPayment,
}

const ofSpender = z.object({ safe: text, spender: address, token: z.optional(address) })

export const limitInputs = {
  callsToSetLimit: z.extend(ofSpender, { module: z.optional(address), amount: text, minutes: z.number() }),
  discardLimitPayment: byId,
  draftLimitPayment: z.extend(ofSpender, { module: address, to: address, amount: uint }),
  giveUpLimitPayment: byId,
  listLimits: z.object({ safe: text }),
  payFromLimit: z.extend(byId, {
    connection: text,
    accepted,
  }),
  reviewLimitPayment: z.extend(byId, { depth: z.enum(['stored', 'words', 'checks']) }),
}
