import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { failure } from '../../core/errors'
import { unique } from '../../core/lists'
import { proposalIdOf } from '../../domain/proposals'
import { sitesBehind } from '../../domain/requests'
import type { Review } from '../../domain/review/review'
import { type Summary, summaryOf } from '../../domain/review/summary'
import { hashesOf, type Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { type Risk, ranked } from '../../safe/risks'
import type { Engine } from '../engine'
import { reviewWith } from './reviewWith'
import type { Subject } from './sources'
import { type Depth, sourcesOf, subjectOf } from './sourcesOf'

export type ReviewInput = {
  signable: Signable
  /** The one that the signable was drafted for, which tells who asks. */
  request?: string
  /** Names for calls that are in no request yet. */
  methods?: Method[]
  /** The hash under which its context may be held. By default its own, and for a call out of history that of its proposal. */
  heldAs?: Hex
  depth: Depth
}

async function subjectFor({ store }: Engine, input: ReviewInput): Promise<Subject> {
  const { signable, request: id } = input
  const stored = await store.proposals.find(
    proposalIdOf(signable.chainId, input.heldAs ?? hashesOf(signable).hash),
  )
  const known = stored && subjectOf(stored)
  const request = id === undefined ? undefined : store.requests.get(id)
  const { signs = known?.signs, methods = [], memos } = request?.ask.kind === 'transaction' ? request.ask : {}
  const askers = request ? sitesBehind(request, (part) => store.requests.get(part)) : []
  return {
    safe: signable.safe,
    payload: signable.payload,
    signs,
    memos: known?.memos ?? memos,
    children: known?.children,
    methods: [...(known?.methods ?? []), ...methods, ...(input.methods ?? [])],
    origins: unique([...askers, ...(known?.origins ?? [])]),
  }
}

const gravesSchema = z.array(
  z.object({
    code: z.string(),
    subject: z.optional(z.string()),
    level: z.literal('grave'),
    title: z.string(),
    why: z.string(),
  }),
)

const earlierGraves = async ({ cache }: Engine, proposal: string): Promise<Risk[]> =>
  (await cache.peek(['graves', proposal], gravesSchema))?.data ?? []

/** What a simulation has found stays for a day, so that a node's outage takes no grave risk away. */
async function withEarlierFindings(engine: Engine, signable: Signable, review: Review): Promise<Review> {
  if (!review.simulation) return review
  const id = proposalIdOf(signable.chainId, hashesOf(signable).hash)
  const earlier = await earlierGraves(engine, id)
  if (review.simulation.outcome !== 'succeeds')
    return { ...review, risks: ranked([...review.risks, ...earlier]) }
  const graves = review.risks.filter(({ level }) => level === 'grave')
  if (graves.length + earlier.length > 0) await engine.cache.put(['graves', id], graves)
  return review
}

/** Reviews a draft or a proposal with all that Shards holds and, as far as `depth` says, can ask. */
export async function reviewSignable(engine: Engine, input: ReviewInput): Promise<Review> {
  const [sources, subject] = await Promise.all([
    sourcesOf(engine, input.signable, input.depth),
    subjectFor(engine, input),
  ])
  return withEarlierFindings(engine, input.signable, await reviewWith(sources, subject))
}

/** The review in brief, for a row. `about` may be a proposal's id. */
export async function readHeadline(
  engine: Engine,
  { about, depth }: { about: string | Pick<ReviewInput, 'signable' | 'methods' | 'heldAs'>; depth: Depth },
): Promise<Summary> {
  const signable = typeof about === 'string' ? await engine.store.proposals.find(about) : about.signable
  if (!signable) throw failure('not-possible', 'This proposal is no longer in Shards.')
  const review = await reviewSignable(engine, { ...(typeof about === 'object' && about), signable, depth })
  const earlier = typeof about === 'string' && !review.simulation ? await earlierGraves(engine, about) : []
  return summaryOf({ ...review, risks: ranked([...review.risks, ...earlier]) })
}
