import { minute } from '../../core/constants'
import { failure, userRejected } from '../../core/errors'
import type { Proposal } from '../../domain/proposals'
import { isAnswered, type Request } from '../../domain/requests'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { replaced, spent } from '../sites/endings'
import { answerRequest } from './answerRequest'
import { deliverSignature, messageAwaitedBy } from './deliverSignature'

/** An answer is kept this long for a page that lost its port and asks again. */
const answersKept = 30 * minute

function outcomeOf({ status }: Proposal): { result: string } | { error: Error } | undefined {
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

async function advance(engine: Engine, request: Request): Promise<void> {
  const { id, ask, state } = request
  if (state.step !== 'signing' && state.step !== 'signed') return
  const { requests, proposals } = engine.store
  const proposal = proposals.get(state.proposal)
  if (state.step === 'signing') {
    const isCommitted =
      proposal && (proposal.signatures.length > 0 || !['open', 'sending'].includes(proposal.status.step))
    if (proposal && !isCommitted) return
    const next: Request['state'] = proposal ? { step: 'signed', proposal: proposal.id } : { step: 'review' }
    const moved = await requests.patch(id, (current) =>
      current.state.step === 'signing' ? { state: next } : undefined,
    )
    return moved && advance(engine, moved)
  }
  for (const part of (ask.kind === 'transaction' && ask.combines) || []) {
    const moved = await requests.patch(part, (current) =>
      current.state.step === 'basket' ? { state } : undefined,
    )
    if (moved) await advance(engine, moved)
  }
  if (!proposal) return answerRequest(engine, id, { error: userRejected() })
  const step = ask.kind === 'transaction' ? ask.step : undefined
  if (step)
    await engine.store.plans.patch(step.plan, ({ steps }) => ({
      steps: steps.map((each, index) => (index === step.index ? { ...each, proposal: proposal.id } : each)),
    }))
  const answer = 'reply' in ask && ask.reply === 'id' ? { result: proposal.hash } : outcomeOf(proposal)
  // Not awaited: it asks the node, and a slow one must hold up neither other requests nor the worker's start.
  if (messageAwaitedBy(request) && !(answer && 'error' in answer))
    deliverSignature(engine, id).catch(carryOn(engine, 'delivering a signature'))
  else if (answer) await answerRequest(engine, id, answer)
}

/** Moves every request to where its proposal now stands. It is safe to run at any time. */
export function advanceRequests(engine: Engine): Promise<void> {
  const { requests } = engine.store
  return engine.locks.requests(async () => {
    for (const request of requests.all()) {
      if (!isAnswered(request)) await advance(engine, request)
      else if ('at' in request.state && Date.now() - request.state.at > answersKept)
        await requests.remove(request.id)
    }
  })
}
