import * as z from 'zod/mini'
import { appFrameSchema, savedAppSchema } from './apps'
import { backendStatusSchema, flaggedSchema, usageSchema } from './backend'
import { draftSchema, planSchema } from './plans'
import { proposalSchema } from './proposals'
import { activitySchema, requestSchema } from './requests'
import { contactsSchema, safeSchema, watchedTokenSchema } from './safes'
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

/** These last until the user removes them. A change to one needs a migration. */
export const durableTables = {
  settings: settingsSchema,
  chains: chainSchema,
  safes: safeSchema,
  sites: siteSchema,
  proposals: proposalSchema,
  connections: connectionSchema,
  /** Connections that ended because the wallet showed no account, as a locked one does. */
  lockedWallets: connectionSchema,
  announcements: announcementSchema,
  transactions: trackedSchema,
  contacts: contactsSchema,
  tokens: watchedTokenSchema,
  usage: usageSchema,
  apps: savedAppSchema,
  bundles: bundleSchema,
  plans: planSchema,
  drafts: draftSchema,
}

/** These outlive the worker, but not the browser. */
export const sessionTables = {
  requests: requestSchema,
  activities: activitySchema,
  pairing: pairingSchema,
  signIns: signInSchema,
  listeners: listenerSchema,
  backends: backendStatusSchema,
  flagged: flaggedSchema,
  appFrames: appFrameSchema,
  /** The browser's ids for the windows and tabs that Shards opened. */
  handles: z.object({ id: z.enum(['approval', 'signer-tab', 'focused-before-signer']), handle: z.int() }),
  /** When these tables were last empty: at the browser's start, or an update. */
  sessions: z.object({ id: z.literal('current'), since: z.number() }),
  /** Things that went wrong in the background, each for the screen that it concerns. */
  problems: z.object({ id: z.string(), message: z.string(), isDismissed: z.optional(z.boolean()) }),
}

/** These describe what this worker is doing, and end with it. */
export const memoryTables = { exchanges: exchangeSchema }

type Schemas = typeof durableTables & typeof sessionTables & typeof memoryTables

export type TableName = keyof Schemas
export type Row<Name extends TableName> = z.infer<Schemas[Name]>

/** All that the worker holds, as the screens mirror it. */
export type Snapshot = { [Name in TableName]: Record<string, Row<Name>> }

export type Change = {
  [Name in TableName]: { table: Name; id: string; row?: Row<Name>; previous?: Row<Name> }
}[TableName]
