import { messageAwaitedBy, proposalOfRequest } from '../../domain/requests'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { finishedSignature } from '../sites/finishedSignature'
import { disconnected, isConnected } from '../sites/sites'
import { answerRequest } from './answerRequest'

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

/** For every request that waits for a signature. It never rejects. */
export async function deliverSignatures(engine: Engine): Promise<void> {
  const waiting = engine.store.requests
    .all()
    .filter((request) => request.state.step === 'signed' && messageAwaitedBy(request))
  await Promise.all(
    waiting.map(({ id }) => deliverSignature(engine, id).catch(carryOn(engine, 'Delivering a signature'))),
  )
}
