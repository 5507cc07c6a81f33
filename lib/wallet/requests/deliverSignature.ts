import { proposalOfRequest, type Request } from '../../domain/requests'
import type { Message } from '../../safe/messages'
import type { Engine } from '../engine'
import { finishedSignature } from '../sites/finishedSignature'
import { disconnected, isConnected } from '../sites/sites'
import { answerRequest } from './answerRequest'

/** The message whose signature is a request's answer. */
export function messageAwaitedBy({ ask }: Request): Message | undefined {
  if (!('reply' in ask) || ask.reply === 'id') return undefined
  return ask.kind === 'message' ? ask.message : ask.signs
}

async function deliver(engine: Engine, id: string): Promise<void> {
  const request = engine.store.requests.get(id)
  if (request?.state.step !== 'signed') return
  const proposal = engine.store.proposals.get(proposalOfRequest(request) ?? '')
  const message = messageAwaitedBy(request)
  const answer = proposal && message && (await finishedSignature(engine, proposal, message))
  if (!answer) return
  const { via, origin } = request.asker
  const isCutOff = via === 'dapp' && !isConnected(engine, origin)
  await answerRequest(engine, id, isCutOff ? { error: disconnected() } : answer)
}

/** Answers a request with its message's signature, if the Safe accepts that by now. Otherwise the request waits for the next look. */
export async function deliverSignature(engine: Engine, id: string): Promise<void> {
  // Every change in the store comes here, so while a node is slow one check runs and one more waits.
  const waiting = engine.queuedDeliveries
  if (waiting.has(id)) return
  waiting.add(id)
  await engine.locks.delivery(id, () => {
    waiting.delete(id)
    return deliver(engine, id)
  })
}
