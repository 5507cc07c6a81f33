import { minute } from '../../core/constants'
import { CodedError, codes, userRejected } from '../../core/errors'
import { countedSignatures, isConfirmed, type Proposal } from '../../protocol/proposals'
import { isAnswered, type Request } from '../../protocol/requests'
import { pack } from '../../safe/signatures'
import { safeIdOf } from '../../safe/state'
import type { Wallet } from '../wallet'
import { answerRequest } from './answerRequest'

/** An answer is kept this long for a page that lost its port and asks again. */
const answersKept = 30 * minute

const refusal = (message: string): { error: CodedError } => ({
  error: new CodedError(codes.transactionRejected, message),
})

function outcomeOf({ store }: Wallet, proposal: Proposal): { result: string } | { error: Error } | undefined {
  if (proposal.payload.kind === 'message') {
    const state = store.safes.get(safeIdOf(proposal))?.state
    return state && isConfirmed(proposal, state)
      ? { result: pack(countedSignatures(proposal, state)) }
      : undefined
  }
  switch (proposal.status.step) {
    case 'executed':
      return { result: proposal.status.hash }
    case 'failed':
      return refusal(`The transaction failed inside the Safe (${proposal.status.hash}).`)
    case 'replaced':
      return refusal('The transaction was replaced: the owners executed another one with its nonce.')
    case 'spent':
      return refusal(
        "The transaction's nonce was used, and this Safe does not log by what. Check its history before you try again.",
      )
    default:
      return undefined
  }
}

async function advance(wallet: Wallet, { id, ask, state }: Request): Promise<void> {
  if (state.step !== 'signing' && state.step !== 'signed') return
  const { requests, proposals } = wallet.store
  const proposal = proposals.get(state.proposal)
  if (state.step === 'signing') {
    const isCommitted =
      proposal && (proposal.signatures.length > 0 || !['open', 'sending'].includes(proposal.status.step))
    if (proposal && !isCommitted) return
    const next: Request['state'] = proposal ? { step: 'signed', proposal: proposal.id } : { step: 'review' }
    const moved = await requests.patch(id, (current) =>
      current.state.step === 'signing' ? { state: next } : undefined,
    )
    return moved && advance(wallet, moved)
  }
  for (const part of (ask.kind === 'transaction' && ask.combines) || []) {
    const moved = await requests.patch(part, (current) =>
      current.state.step === 'basket' ? { state } : undefined,
    )
    if (moved) await advance(wallet, moved)
  }
  if (!proposal) return answerRequest(wallet, id, { error: userRejected() })
  const step = ask.kind === 'transaction' ? ask.step : undefined
  if (step)
    await wallet.store.plans.patch(step.plan, ({ steps }) => ({
      steps: steps.map((each, index) => (index === step.index ? { ...each, proposal: proposal.id } : each)),
    }))
  const answer =
    'reply' in ask && ask.reply === 'id' ? { result: proposal.hash } : outcomeOf(wallet, proposal)
  if (answer) await answerRequest(wallet, id, answer)
}

/** Moves every request to where its proposal now stands. It depends on stored state alone, so it is safe to run at any time. */
export function advanceRequests(wallet: Wallet): Promise<void> {
  const { requests } = wallet.store
  return wallet.lock('requests', async () => {
    for (const request of requests.all()) {
      if (!isAnswered(request)) await advance(wallet, request)
      else if ('at' in request.state && Date.now() - request.state.at > answersKept)
        await requests.remove(request.id)
    }
  })
}
