// What a proposer adds that no signature covers. Each part names where this browser got it, and none lowers a warning.
import * as z from 'zod/mini'
import { address } from '../core/schemas'
import { decodeCall } from '../safe/decode'
import { libraries } from '../safe/deployments'
import type { Payload, Signable } from '../safe/hashes'
import { digestOf, type Message } from '../safe/messages'
import { type Method, methodSchema, methodsFor } from '../safe/methods'
import { type Memo, memoSchema, memoTaker, paidIn } from '../safe/payouts'
import { carriedSchema } from './children'
import { noteSchema, sourceSchema } from './notes'

const siteSchema = z.object({ origin: z.string(), source: sourceSchema })

export type { Memo }

export const contextSchema = z.object({
  site: z.optional(siteSchema),
  /** Sites that were named later, and differ from the first. */
  otherSites: z.optional(z.array(siteSchema)),
  notes: z.optional(z.array(noteSchema)),
  /** Who is said to have signed first. */
  proposer: z.optional(address),
  /** The delegate that a server says has proposed it. */
  delegate: z.optional(address),
  /** The proposer's names for the functions that it calls. */
  methods: z.optional(z.array(methodSchema)),
  /** In the order of the payments. */
  memos: z.optional(z.array(memoSchema)),
  /** The proposals of child Safes whose hashes it signs. */
  children: z.optional(z.array(carriedSchema)),
  /** What was wrong with the file or link that brought it, which the user opened all the same. */
  warnings: z.optional(z.array(z.string())),
})

type Context = z.infer<typeof contextSchema>
type NamedSite = z.infer<typeof siteSchema>

const mostOtherSites = 4

export const sitesIn = ({ site, otherSites = [] }: Context): NamedSite[] =>
  site ? [site, ...otherSites] : otherSites

/** A later word never replaces a known site, and hearsay cannot crowd out what this browser saw. */
export function withSite(context: Context, named: NamedSite): Context {
  const { site, otherSites = [] } = context
  if (!site) return { ...context, site: named }
  if (sitesIn(context).some(({ origin }) => origin === named.origin)) return context
  const hasRoom =
    otherSites.length < mostOtherSites ||
    (named.source === 'self' && sitesIn(context).every(({ source }) => source !== 'self'))
  return hasRoom ? { ...context, otherSites: [...otherSites, named] } : context
}

export const withProposer = (context: Context, proposer: Context['proposer']): Context =>
  context.proposer || !proposer ? context : { ...context, proposer }

/** Names that are known stay, and those that name nothing in the payload are dropped. */
export function withMethods(context: Context, payload: Payload, told: readonly Method[] = []): Context {
  const methods =
    payload.kind === 'transaction'
      ? methodsFor([payload.transaction], [...(context.methods ?? []), ...told])
      : []
  return methods.length > 0 ? { ...context, methods } : context
}

/** Memos that are known stay, and those that fit no payment in the payload are dropped. */
export function withMemos(
  context: Context,
  { safe, payload }: Signable,
  told: readonly Memo[] = [],
): Context {
  if (context.memos || told.length === 0 || payload.kind !== 'transaction') return context
  const action = decodeCall(
    payload.transaction,
    safe,
    libraries.map((library) => library.address),
  )
  const take = memoTaker(told)
  const memos = paidIn(action, safe, {}).flatMap((payment) => take(payment) ?? [])
  return memos.length > 0 ? { ...context, memos } : context
}

/** Co-owners are told of one site: the one that this browser saw, or else the first that it heard of. */
export const siteToShare = ({ context }: { context: Context }): string | undefined =>
  (sitesIn(context).find(({ source }) => source === 'self') ?? context.site)?.origin

/** A message is kept only if its digest is in the call, or a false one would hold the true one's place. */
export const mayBeSignedBy = (payload: Payload, message: Message): boolean =>
  payload.kind === 'transaction' &&
  payload.transaction.data.toLowerCase().includes(digestOf(message).slice(2))
