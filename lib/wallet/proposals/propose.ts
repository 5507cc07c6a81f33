import { failure, invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import { withChildren } from '../../domain/children'
import { withMemos, withMethods, withSite } from '../../domain/context'
import { withNote } from '../../domain/notes'
import { type Proposal, proposalIdOf } from '../../domain/proposals'
import { proposalOfRequest, type Request, type SignerRef, sitesBehind } from '../../domain/requests'
import type { Sharing } from '../../domain/sharing'
import type { Edit } from '../../domain/tables'
import { longestNote, readNote } from '../../formats/note'
import { hashesOf, type Signable } from '../../safe/hashes'
import { safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { startActivity } from './activities'
import { childrenHeld } from './carryChildren'
import { runExecution } from './executeProposals'
import { assertParentIdle } from './parentSafes'
import { runSigning } from './signProposal'

export function newProposal(
  { chainId, safe, safeVersion, payload }: Signable,
  createdAt = Date.now(),
): Proposal {
  const { hash } = hashesOf({ chainId, safe, safeVersion, payload })
  return {
    id: proposalIdOf(chainId, hash),
    chainId,
    safe,
    safeVersion,
    payload,
    hash,
    authorisedBy: 'owners',
    signatures: [],
    status: { step: 'open' },
    sharing: { step: 'unlisted' },
    context: {},
    origins: [],
    createdAt,
  }
}

export type ProposeInput = {
  request: string
  /** Exactly what the review showed. */
  signable: Signable
  note?: string
  action:
    | { kind: 'sign' | 'execute'; signer: SignerRef; asDelegate?: boolean }
    /** It asks no wallet: for an owner that is itself a Safe, or a hash that has its signatures already. */
    | { kind: 'keep' }
    /** Nor does this. The proposal is to leave unsigned, by link or file. */
    | { kind: 'share' }
}

type Action = ProposeInput['action']

export const asksWallet = (action: Action): action is Extract<Action, { signer: SignerRef }> =>
  action.kind === 'sign' || action.kind === 'execute'

const firstSharing: Record<Action['kind'], Sharing> = {
  sign: { step: 'draft' },
  execute: { step: 'draft' },
  keep: { step: 'unlisted' },
  share: { step: 'held', isPrepared: true },
}

/** One payment answers one asker. Two that are given the same nonce would both be told that they were paid. */
function assertUnclaimed({ requests, plans }: Edit, { asker, ask }: Request, id: string): void {
  if (ask.kind !== 'transaction' || (asker.via === 'shards' && !ask.step && !ask.combines && !ask.recordedAt))
    return
  const isClaimed =
    requests.all().some((other) => other.state.step !== 'failed' && proposalOfRequest(other) === id) ||
    plans.all().some(({ steps }) => steps.some(({ proposal }) => proposal === id))
  if (isClaimed)
    throw failure(
      'not-possible',
      'The very same transaction is already queued at this nonce for another request. It would run only once, so choose another nonce.',
    )
}

/** Stores the proposal with all that leads to it: its request, the sites that asked, and its plan's step. */
async function link(edit: Edit, request: Request, draft: Proposal, note?: string): Promise<void> {
  const { requests, proposals, plans } = edit
  const { signs, step, methods, memos } = request.ask.kind === 'transaction' ? request.ask : {}
  const origins = sitesBehind(request, (id) => requests.get(id))
  const stored = await proposals.recall(draft.id)
  if (stored) assertUnclaimed(edit, request, draft.id)
  const known = stored ?? draft
  const [origin] = origins
  const noted = withNote(known.context, readNote(note), 'self')
  const sited = origin ? withSite(noted, { origin, source: 'self' }) : noted
  const context = withChildren(sited, draft.context.children ?? [])
  proposals.put({
    ...known,
    signs: signs ?? known.signs,
    context: withMemos(withMethods(context, known.payload, methods), known, memos),
    origins: unique([...known.origins, ...origins]),
  })
  requests.patch(request.id, {
    state:
      draft.sharing.step === 'draft'
        ? { step: 'signing', proposal: draft.id, joins: stored !== undefined }
        : { step: 'signed', proposal: draft.id },
  })
  if (step && (await plans.recall(step.plan)))
    plans.patch(step.plan, ({ steps }) => ({
      steps: steps.map((each, index) =>
        index === step.index
          ? { safe: each.safe, calls: each.calls, memos: each.memos, proposal: draft.id }
          : each,
      ),
    }))
}

/** Turns a reviewed request into a proposal, and takes the first step on it. Returns the proposal's id. */
export async function propose(
  engine: Engine,
  { request: requestId, signable, note = '', action }: ProposeInput,
): Promise<string> {
  if (Array.from(note.trim()).length > longestNote)
    throw failure('over-limit', `A note may have at most ${longestNote} characters.`)
  const proposal = newProposal(signable, engine.clock.now())
  const context = withChildren(proposal.context, await childrenHeld(engine, signable))
  const activity = await engine.store.commit(async (edit) => {
    const request = edit.requests.get(requestId)
    if (request?.state.step !== 'review')
      throw failure('not-possible', 'This request is no longer waiting for review.')
    if (!('safe' in request.ask) || request.ask.safe !== safeIdOf(signable))
      throw invalid('This request is for another Safe.')
    // A co-owner's may have arrived while this one was being reviewed.
    if (request.ask.child) assertParentIdle(edit, request.ask.child, request.ask.safe, proposal.id)
    await link(edit, request, { ...proposal, context, sharing: firstSharing[action.kind] }, note)
    return asksWallet(action) ? startActivity(edit, { ...action, id: proposal.id, along: [] }) : undefined
  })
  if (activity) await (activity.kind === 'sign' ? runSigning : runExecution)(engine, activity)
  return proposal.id
}
