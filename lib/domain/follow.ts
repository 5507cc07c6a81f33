// Requests follow their proposals in the commit that moves those, so no crash can leave the two apart.

import { type ErrorData, failure, toErrorReport, userRejected } from '../core/errors'
import { safeIdOf } from '../safe/state'
import { replaced, spent } from './endings'
import { isBegun } from './parents'
import { mayHaveLeft } from './progress'
import type { Proposal } from './proposals'
import { endActivity, isCommitted, isWalletAsked, settleProvisional } from './provisional'
import type { Recording } from './recordings'
import { isAnswered, messageAwaitedBy, proposalOfRequest, type Request } from './requests'
import type { Edit } from './tables'

export type Answer = { result?: string } | { error: Error | ErrorData }

/** A request is answered once: a later answer changes nothing. */
export function answer({ requests }: Edit, id: string, given: Answer, at: number): void {
  requests.patch(id, (request) => {
    if (isAnswered(request)) return undefined
    const common = { proposal: proposalOfRequest(request), at }
    const state: Request['state'] =
      'error' in given
        ? { step: 'failed', error: toErrorReport(given.error), ...common }
        : { step: 'done', result: given.result, ...common }
    return { state }
  })
}

function outcomeOf({ status }: Proposal): Answer | undefined {
  switch (status.step) {
    case 'executed':
      return { result: status.hash }
    case 'failed':
      return { error: failure('would-fail', `The transaction failed inside the Safe (${status.hash}).`) }
    case 'replaced':
      return { error: replaced() }
    case 'spent':
      return { error: spent() }
    default:
      return undefined
  }
}

function answerTo(
  { proposals, safes }: Edit,
  request: Request,
  proposal: Proposal | undefined,
): Answer | undefined {
  if (!proposal)
    return {
      error: failure(
        'lost-contact',
        "Shards has lost this request's proposal. It may still be executed, so look in the Safe's queue before you try again.",
      ),
    }
  const outcome = outcomeOf(proposal)
  if ('reply' in request.ask && request.ask.reply === 'id') {
    if (request.asker.via === 'shards') return { result: proposal.hash }
    const isLost = proposal.status.step === 'replaced' || proposal.status.step === 'spent'
    if (isLost && proposal.signatures.length === 0) return outcome
    const state = safes.get(safeIdOf(proposal))?.state
    return isBegun(proposals.all(), proposal, state) ? { result: proposal.hash } : undefined
  }
  // A signature is given out only once the Safe has accepted it, which takes the node.
  return outcome && 'result' in outcome && messageAwaitedBy(request) ? undefined : outcome
}

const partsOf = ({ ask }: Request): string[] => (ask.kind === 'transaction' && ask.combines) || []

/** A wallet has its batch, which may therefore be paid. */
export const isBeingSigned = ({ requests }: Edit, { review = '' }: Recording): boolean =>
  requests.get(review)?.state.step === 'signing'

/** The unanswered requests that were made from a basket with this one in it. */
const wholesOf = ({ requests }: Edit, id: string): Request[] =>
  requests.all().filter((whole) => !isAnswered(whole) && partsOf(whole).includes(id))

/** Where a request goes from the wallet: on, back to its review, or nowhere yet. */
function afterSigning(edit: Edit, state: Extract<Request['state'], { step: 'signing' }>): Request['state'] {
  const proposal = edit.proposals.get(state.proposal)
  if (!proposal) return { step: 'review' }
  const { id, status } = proposal
  const isAgreed = state.joins ? status.step !== 'open' && mayHaveLeft(status) : isCommitted(proposal)
  if (isAgreed) return { step: 'signed', proposal: id }
  return state.joins && status.step === 'open' && !isWalletAsked(edit, id) ? { step: 'review' } : state
}

function advance(edit: Edit, id: string, now: number): void {
  edit.requests.patch(id, ({ state }) =>
    state.step === 'signing' ? { state: afterSigning(edit, state) } : undefined,
  )
  const request = edit.requests.get(id)
  if (!request) return
  const { state, isRejected } = request
  if (state.step === 'signed') {
    // From here on a second review of its recording could pay twice.
    for (const recording of edit.recordings.all())
      if (recording.review === id) edit.recordings.remove(recording.id)
    for (const part of partsOf(request))
      if (edit.requests.get(part)?.state.step === 'basket') {
        edit.requests.patch(part, { state })
        advance(edit, part, now)
      }
    const given = answerTo(edit, request, edit.proposals.get(state.proposal))
    if (given) answer(edit, id, given, now)
  } else if (isRejected && (state.step === 'review' || state.step === 'basket')) {
    if (wholesOf(edit, id).length > 0) return
    answer(edit, id, { error: userRejected() }, now)
    for (const part of partsOf(request)) advance(edit, part, now)
  }
}

/** The user's "no". What an owner has signed, or a wallet holds, may still be mined, so "rejected" waits for proof. */
export function reject(edit: Edit, id: string, now: number): void {
  const state = edit.requests.get(id)?.state
  if (state?.step !== 'review' && state?.step !== 'basket' && state?.step !== 'signing') return
  edit.requests.patch(id, { isRejected: true })
  if (state.step === 'signing') endActivity(edit, state.proposal)
  for (const whole of wholesOf(edit, id)) reject(edit, whole.id, now)
  advance(edit, id, now)
}

/** A site that leaves a Safe has no more use for what it asked of that one, and one that gets a Safe is connected. */
function followSite(edit: Edit, origin: string, [from, to]: (string | undefined)[], now: number): void {
  if (from === to) return
  for (const { id, ask, asker } of edit.requests.all()) {
    if (asker.origin !== origin || asker.via !== 'dapp') continue
    if (ask.kind === 'connect' && to) answer(edit, id, {}, now)
    if ('safe' in ask && ask.safe === from) reject(edit, id, now)
  }
}

/** Runs at the end of every commit. */
export function followProposals(edit: Edit, now: number): void {
  const changes = edit.changes()
  for (const change of changes) {
    if (change.table === 'proposals' || change.table === 'activities') settleProvisional(edit, change.id)
    if (change.table === 'sites') followSite(edit, change.id, [change.previous?.safe, change.row?.safe], now)
  }
  if (changes.some(({ table }) => table === 'proposals' || table === 'requests' || table === 'activities'))
    for (const { id } of edit.requests.all()) advance(edit, id, now)
}
