// Requests follow their proposals in the commit that moves those, so no crash can leave the two apart.
import { type ErrorData, failure, toErrorReport } from '../core/errors'
import { replaced, spent } from './endings'
import type { Proposal } from './proposals'
import { isAnswered, messageAwaitedBy, proposalOfRequest, type Request } from './requests'
import { nextSharing } from './sharing'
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

/** An owner has signed it or a wallet has sent it, so it may run whatever the user does next. */
const isCommitted = ({ signatures, status }: Proposal): boolean =>
  signatures.length > 0 || (status.step !== 'open' && status.step !== 'sending')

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

function answerTo(request: Request, proposal: Proposal | undefined): Answer | undefined {
  if (!proposal)
    return {
      error: failure(
        'lost-contact',
        "Shards has lost this request's proposal. It may still be executed, so look in the Safe's queue before you try again.",
      ),
    }
  if ('reply' in request.ask && request.ask.reply === 'id') return { result: proposal.hash }
  const outcome = outcomeOf(proposal)
  // A signature is given out only once the Safe has accepted it, which takes the node.
  return outcome && 'result' in outcome && messageAwaitedBy(request) ? undefined : outcome
}

function advance(edit: Edit, id: string, now: number): void {
  const request = edit.requests.get(id)
  if (request?.state.step !== 'signing' && request?.state.step !== 'signed') return
  const { ask, state } = request
  const proposal = edit.proposals.get(state.proposal)
  if (state.step === 'signing' && !(proposal && isCommitted(proposal))) {
    if (!proposal) edit.requests.patch(id, { state: { step: 'review' } })
    return
  }
  const signed = { step: 'signed', proposal: state.proposal } as const
  if (state.step === 'signing') edit.requests.patch(id, { state: signed })
  for (const part of (ask.kind === 'transaction' && ask.combines) || [])
    if (edit.requests.get(part)?.state.step === 'basket') {
      edit.requests.patch(part, { state: signed })
      advance(edit, part, now)
    }
  const given = answerTo(request, proposal)
  if (given) answer(edit, id, given, now)
}

/** Runs at the end of every commit. */
export function followProposals(edit: Edit, now: number): void {
  const changes = edit.changes().filter(({ table }) => table === 'proposals' || table === 'requests')
  for (const { table, id, row } of changes)
    if (table === 'proposals' && row?.sharing.step === 'draft' && isCommitted(row))
      edit.proposals.patch(id, { sharing: nextSharing(row.sharing, { name: 'committed' }) })
  if (changes.length > 0) for (const { id } of edit.requests.all()) advance(edit, id, now)
}
