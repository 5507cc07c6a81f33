import * as z from 'zod/mini'
import { errorKinds } from '../core/errors'
import { address, chainId, uint } from '../core/schemas'
import { type Message, messageSchema } from '../safe/messages'
import { methodSchema } from '../safe/methods'
import { memoSchema } from '../safe/payouts'
import { callSchema } from '../safe/transactions'
import { tokenSchema } from './safes'
import { chainSchema } from './settings'

export const errorSchema = z.object({
  code: z.number(),
  message: z.string(),
  data: z.optional(z.unknown()),
  kind: z.optional(z.enum(errorKinds)),
  status: z.optional(z.number()),
})

/** `id` answers with the proposal's hash at the first signature; `outcome` waits for the end. */
const reply = z.enum(['id', 'outcome'])

/** What the review's note starts as. Only Shards' own screens give one, and never a site. */
const note = z.optional(z.string())

/** The child Safe's proposal for which this Safe is asked as an owner. */
const child = z.optional(z.string())

const askSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('connect') }),
  z.object({
    kind: z.literal('transaction'),
    safe: z.string(),
    calls: z.array(callSchema),
    reply,
    /** The asker's gas figure: shown, and signed as `safeTxGas` only if the user keeps it. */
    gas: z.optional(uint),
    nonce: z.optional(uint),
    signs: z.optional(messageSchema),
    methods: z.optional(z.array(methodSchema)),
    memos: z.optional(z.array(memoSchema)),
    note,
    child,
    /** The basket's requests that this one makes together. */
    combines: z.optional(z.array(z.string())),
    /** The site at which these calls were recorded. */
    recordedAt: z.optional(z.string()),
    step: z.optional(z.object({ plan: z.string(), index: z.int() })),
  }),
  z.object({ kind: z.literal('message'), safe: z.string(), message: messageSchema, reply, note, child }),
  z.object({ kind: z.literal('switch-chain'), chainId }),
  z.object({ kind: z.literal('add-chain'), chain: chainSchema }),
  z.object({ kind: z.literal('watch-asset'), chainId, token: tokenSchema }),
  z.object({ kind: z.literal('address-book') }),
])

const stateSchema = z.discriminatedUnion('step', [
  z.object({ step: z.literal('review') }),
  z.object({ step: z.literal('basket'), position: z.number() }),
  z.object({
    step: z.literal('signing'),
    proposal: z.string(),
    /** The proposal was there before, so its signatures say nothing of whether the user has agreed to this request. */
    joins: z.optional(z.boolean()),
  }),
  z.object({ step: z.literal('signed'), proposal: z.string() }),
  z.object({
    step: z.literal('done'),
    proposal: z.optional(z.string()),
    result: z.optional(z.string()),
    at: z.number(),
  }),
  z.object({
    step: z.literal('failed'),
    proposal: z.optional(z.string()),
    error: errorSchema,
    at: z.number(),
  }),
])

/** Filled in from what the browser says of the sender, never from the sender's own words. */
const askerSchema = z.object({
  via: z.enum(['dapp', 'app', 'shards']),
  origin: z.string(),
  /** The tab's own origin, when the asker is another site's frame. */ within: z.optional(z.string()),
})

export const requestSchema = z.object({
  id: z.string(),
  asker: askerSchema,
  ask: askSchema,
  state: stateSchema,
  /** The user said no while a wallet held it. That becomes the answer only if the wallet sends nothing. */
  isRejected: z.optional(z.boolean()),
  createdAt: z.number(),
})

export type Request = z.infer<typeof requestSchema>
export type Ask = Request['ask']
export type Asker = Request['asker']
export type RequestOf<Kind extends Ask['kind']> = Request & { ask: Extract<Ask, { kind: Kind }> }

export const isAnswered = ({ state }: Request): boolean => state.step === 'done' || state.step === 'failed'
export const proposalOfRequest = ({ state }: Request): string | undefined =>
  'proposal' in state ? state.proposal : undefined

/** The sites that asked for it: its own asker, those of the basket's requests that it makes together, or the one recorded. */
export function sitesBehind(request: Request, find: (id: string) => Request | undefined): string[] {
  const { combines = [], recordedAt } = request.ask.kind === 'transaction' ? request.ask : {}
  if (recordedAt) return [recordedAt]
  return [request, ...combines.flatMap((id) => find(id) ?? [])]
    .filter(({ asker }) => asker.via !== 'shards')
    .map(({ asker }) => asker.origin)
}

/** The message whose signature is a request's answer. */
export function messageAwaitedBy({ ask }: Request): Message | undefined {
  if (!('reply' in ask) || ask.reply === 'id') return undefined
  return ask.kind === 'message' ? ask.message : ask.signs
}

/** A site's request that the approval window still has to put to the user. */
export const needsWindow = ({ asker, state, isRejected }: Request): boolean =>
  asker.via !== 'shards' && !isRejected && (state.step === 'review' || state.step === 'signing')

const positionOf = ({ state }: Request): number => (state.step === 'basket' ? state.position : 0)

export const basketOf = (requests: readonly Request[], safe: string): RequestOf<'transaction'>[] =>
  requests
    .filter(
      (request): request is RequestOf<'transaction'> =>
        request.state.step === 'basket' &&
        !request.isRejected &&
        request.ask.kind === 'transaction' &&
        request.ask.safe === safe,
    )
    .sort((a, b) => positionOf(a) - positionOf(b))

export const signerRefSchema = z.object({ connection: z.string(), account: address })

export type SignerRef = z.infer<typeof signerRefSchema>

/** What a wallet is being asked to do for a proposal, whose id this shares. */
export const activitySchema = z.object({
  id: z.string(),
  kind: z.enum(['sign', 'execute']),
  signer: signerRefSchema,
  /** The signer is no owner, and signs only to propose. */
  asDelegate: z.optional(z.boolean()),
  /** Names the call to the wallet, so that a restarted worker can wait for the same one. */
  callId: z.string(),
  /** Further proposals that the same chain transaction executes. */
  along: z.array(z.string()),
  state: z.discriminatedUnion('step', [
    z.object({ step: z.literal('preparing') }),
    z.object({ step: z.literal('waiting') }),
    z.object({ step: z.literal('failed'), error: errorSchema, at: z.optional(z.number()) }),
  ]),
})

export type Activity = z.infer<typeof activitySchema>

/** The same payment asked for again has the same id, and an error from before that request is not about it. */
export const failureOf = ({ state }: Activity, request?: Pick<Request, 'createdAt'>): string | undefined =>
  state.step === 'failed' && (!request || (state.at ?? 0) >= request.createdAt)
    ? state.error.message
    : undefined
