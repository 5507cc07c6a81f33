// What the watchdog has to tell. An alarm is kept after it is acknowledged, as the Safe's record of such things.
import * as z from 'zod/mini'
import { hash, uint } from '../../core/schemas'
import { controlChangeSchema } from '../../safe/control'
import { ledgerEntrySchema } from '../books/ledger'

const changes = z.array(controlChangeSchema)

/** `acts` are what the owners or modules had the Safe do in it, without their call data. */
const transactionSchema = z.object({ hash, block: uint, acts: z.array(ledgerEntrySchema) })

const findingSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('control'),
    changes,
    transaction: z.optional(transactionSchema),
    /** Where no transaction is known: the change came after the first block, and by the second. */
    between: z.optional(z.tuple([uint, uint])),
    /** No event tells of some of it, as when a delegate call writes to the Safe's storage. */
    isUnlogged: z.optional(z.boolean()),
    /** The chain went back, and so undid what had been seen. */
    isUndoing: z.optional(z.boolean()),
    /** Why Shards can no longer read it as a Safe. */
    fault: z.optional(z.string()),
  }),
  z.object({ kind: z.literal('module'), transaction: transactionSchema }),
  z.object({
    kind: z.literal('proposal'),
    proposal: z.string(),
    hash,
    nonce: z.optional(uint),
    headline: z.string(),
    risks: z.array(z.object({ code: z.string(), title: z.string() })),
  }),
  /** `before` is what the team file says, and `after` what the chain does. */
  z.object({ kind: z.literal('team-file'), changes }),
  z.object({ kind: z.literal('unchecked'), since: z.number(), reason: z.optional(z.string()) }),
])

export const alarmSchema = z.object({
  id: z.string(),
  safe: z.string(),
  finding: findingSchema,
  at: z.number(),
  /** `noted` is for what the user did in this browser, and `over` for an outage that has ended. */
  status: z.enum(['open', 'acknowledged', 'noted', 'over']),
})

export type Alarm = z.infer<typeof alarmSchema>
export type Finding = Alarm['finding']
export type AlarmTransaction = z.infer<typeof transactionSchema>

export const isOpen = ({ status }: Alarm): boolean => status === 'open'

const urgency: Finding['kind'][] = ['control', 'team-file', 'proposal', 'module', 'unchecked']

/** A busy module must not bury a change of control. */
export const openAlarms = (alarms: readonly Alarm[]): Alarm[] =>
  alarms
    .filter(isOpen)
    .sort((a, b) => urgency.indexOf(a.finding.kind) - urgency.indexOf(b.finding.kind) || b.at - a.at)
