import * as z from 'zod/mini'
import { address, bookId } from '../core/schemas'
import { callSchema } from '../safe/transactions'
import { savedAppSchema } from './apps'
import { keptAbiSchema, keptDescriptorSchema } from './library'
import { planSchema } from './plans'
import { proposalSchema } from './proposals'
import { recordingSchema } from './recordings'
import { rosterSchema } from './rosters'
import { safeSchema } from './safes'
import { savedBatchSchema } from './savedBatches'
import { chainSchema } from './settings'
import { alarmSchema } from './watchdog/alarms'
import { checkpointSchema } from './watchdog/checkpoints'

/** What a removal took away. The screen holds it while it offers to undo, so it outlives the worker and is never stored. */
export const removalSchema = z.discriminatedUnion('of', [
  z.object({ of: z.literal('apps'), row: savedAppSchema }),
  z.object({ of: z.literal('abis'), row: keptAbiSchema }),
  z.object({ of: z.literal('descriptors'), row: keptDescriptorSchema }),
  z.object({ of: z.literal('rosters'), row: rosterSchema }),
  z.object({ of: z.literal('chains'), row: chainSchema }),
  // `left` are the calls that took its place, if any did.
  z.object({ of: z.literal('drafts'), row: savedBatchSchema, left: z.array(callSchema) }),
  z.object({ of: z.literal('plans'), row: planSchema, at: z.number() }),
  z.object({ of: z.literal('contacts'), row: z.object({ chainId: bookId, address, name: z.string() }) }),
  z.object({
    of: z.literal('safes'),
    row: safeSchema,
    proposals: z.array(proposalSchema),
    /** Those of the proposals that had once been discarded, and were made again. */
    discarded: z.array(z.string()),
    origins: z.array(z.string()),
    wasCurrent: z.boolean(),
    checkpoint: z.optional(checkpointSchema),
    alarms: z.optional(z.array(alarmSchema)),
    recordings: z.optional(z.array(recordingSchema)),
  }),
])

export type Removal = z.infer<typeof removalSchema>

export type RemovalOf<Table extends Removal['of']> = Extract<Removal, { of: Table }>
