import { proposalOfRequest, type Request } from '../../protocol/requests'
import type { Message } from '../../safe/messages'
import { finishedSignature } from '../sites/finishedSignature'
import { disconnected, isConnected } from '../sites/sites'
import { once, type Wallet } from '../wallet'
import { answerRequest } from './answerRequest'

/** The message whose signature is a request's answer. */
export function messageAwaitedBy({ ask }: Request): Message | undefined {
  if (!('reply' in ask) || ask.reply === 'id') return undefined
  return ask.kind === 'message' ? ask.message : ask.signs
}

async function deliver(wallet: Wallet, id: string): Promise<void> {
  const request = wallet.store.requests.get(id)
  if (request?.state.step !== 'signed') return
  const proposal = wallet.store.proposals.get(proposalOfRequest(request) ?? '')
  const message = messageAwaitedBy(request)
  const answer = proposal && message && (await finishedSignature(wallet, proposal, message))
  if (!answer) return
  const { via, origin } = request.asker
  const isCutOff = via === 'dapp' && !isConnected(wallet, origin)
  await answerRequest(wallet, id, isCutOff ? { error: disconnected() } : answer)
}

/** Answers a request with its message's signature, if the Safe accepts that by now. Otherwise the request waits for the next look. */
export async function deliverSignature(wallet: Wallet, id: string): Promise<void> {
  // Every change in the store comes here, so while a node is slow one check runs and one more waits.
  const waiting = once(wallet, 'signatures to deliver', () => new Set<string>())
  if (waiting.has(id)) return
  waiting.add(id)
  await wallet.lock(`deliver ${id}`, () => {
    waiting.delete(id)
    return deliver(wallet, id)
  })
}
