import * as z from 'zod/mini'
import { uint } from '../core/schemas'
import { appFrameSchema, savedAppSchema } from './apps'
import { backendStatusSchema, flaggedSchema, usageSchema } from './backend'
import { broadcastSchema, deviceCallSchema } from './devices'
import type { Draft } from './drafting'
import { keyProofSchema } from './keyProofs'
import { keptAbiSchema, keptDescriptorSchema } from './library'
import { limitPaymentSchema } from './limitPayments'
import { planSchema } from './plans'
import { proposalSchema } from './proposals'
import { recordingSchema } from './recordings'
import { activitySchema, requestSchema } from './requests'
import type { Review } from './review/review'
import { rosterSchema } from './rosters'
import { contactsSchema, safeSchema, watchedTokenSchema } from './safes'
import { savedBatchSchema } from './savedBatches'
import { chainSchema, settingsSchema } from './settings'
import {
  announcementSchema,
  connectionSchema,
  exchangeSchema,
  pairingSchema,
  signInSchema,
  trackedSchema,
} from './signers'
import { bundleSchema, listenerSchema, siteSchema } from './sites'
import { turnsSchema } from './turns'
import { alarmSchema } from './watchdog/alarms'
import { checkpointSchema } from './watchdog/checkpoints'

/** These last until the user removes them. A change to one needs a migration. */
export const durableTables = {
  settings: settingsSchema,
  chains: chainSchema,
  safes: safeSchema,
  sites: siteSchema,
  proposals: proposalSchema,
  /** The ids of the proposals that the user has discarded, which an older backup must not bring back. */
  discards: z.object({ id: z.string() }),
  limitPayments: limitPaymentSchema,
  keyProofs: keyProofSchema,
  checkpoints: checkpointSchema,
  alarms: alarmSchema,
  connections: connectionSchema,
  /** Connections that ended because the wallet showed no account, as a locked one does. */
  lockedWallets: connectionSchema,
  announcements: announcementSchema,
  transactions: trackedSchema,
  broadcasts: broadcastSchema,
  contacts: contactsSchema,
  tokens: watchedTokenSchema,
  usage: usageSchema,
  apps: savedAppSchema,
  bundles: bundleSchema,
  plans: planSchema,
  drafts: savedBatchSchema,
  rosters: rosterSchema,
  abis: keptAbiSchema,
  descriptors: keptDescriptorSchema,
}

/** These end with the browser's session, but lie beside the durable ones, so that one write can change both kinds. */
export const pendingTables = {
  requests: requestSchema,
  activities: activitySchema,
  recordings: recordingSchema,
}

/** These outlive the worker, but not the browser, and never reach the disk. */
export const sessionTables = {
  pairing: pairingSchema,
  signIns: signInSchema,
  deviceCalls: deviceCallSchema,
  listeners: listenerSchema,
  backends: backendStatusSchema,
  flagged: flaggedSchema,
  appFrames: appFrameSchema,
  /** What a Safe was last worth, under its id and the currency, so that the popup's first frame has it. */
  totals: z.object({ id: z.string(), worth: uint }),
  /** The browser's ids for the windows and tabs that Shards opened. */
  handles: z.object({ id: z.enum(['approval', 'signer-tab', 'focused-before-signer']), handle: z.int() }),
  /** When these tables were last empty: at the browser's start, or an update. */
  sessions: z.object({ id: z.literal('current'), since: z.number() }),
  /** Things that went wrong in the background, each for the screen that it concerns. */
  problems: z.object({ id: z.string(), message: z.string(), isDismissed: z.optional(z.boolean()) }),
}

/** These describe what this worker is doing, and end with it. */
export const memoryTables = {
  exchanges: exchangeSchema,
  /** A request's first draft and review, made while its window is still opening. */
  previews: z.object({ id: z.string(), draft: z.custom<Draft>(), review: z.custom<Review>() }),
  /** Worked out from the queue, so that no screen has to decode it. */
  turns: turnsSchema,
  /** Has a row while storage refuses something that has already happened, such as a signature. */
  unsaved: z.object({ id: z.literal('unsaved') }),
}

type Schemas = typeof durableTables & typeof pendingTables & typeof sessionTables & typeof memoryTables

export type TableName = keyof Schemas
export type Row<Name extends TableName> = z.infer<Schemas[Name]>

/** The rows of every table, by their ids. */
export type Snapshot = { [Name in TableName]: Record<string, Row<Name>> }

export type Change = {
  [Name in TableName]: { table: Name; id: string; row?: Row<Name>; previous?: Row<Name> }
}[TableName]

export type Rows<T> = { get(id: string | number): T | undefined; all(): T[] }

export type Patch<T> = Partial<T> | ((row: T) => Partial<T> | undefined)

export type TableEdit<T> = Rows<T> & {
  put(row: T): void
  remove(id: string | number): void
  /** Merges into a row, if it is there. */
  patch(id: string | number, fields: Patch<T>): void
  /** As `get`, but it looks in the archive too. From then on `get` and `patch` see the row. */
  recall(id: string | number): Promise<T | undefined>
}

/** The store as one commit sees it. Its changes are stored together or not at all. */
export type Edit = { [Name in TableName]: TableEdit<Row<Name>> } & { changes(): Change[] }
