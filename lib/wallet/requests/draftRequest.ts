import { failure, messageOf } from '../../core/errors'
import { unique } from '../../core/lists'
import { approvalIn, type Draft, type DraftChoices, type DraftFacts, draftOf } from '../../domain/drafting'
import type { RequestOf } from '../../domain/requests'
import { readParties } from '../../node/parties'
import { needsSafeTxGas } from '../../safe/versions'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf, safeOf } from '../engine'
import { estimateSafeTxGas } from '../proposals/estimateSafeTxGas'
import { describeTokens } from '../review/describeTokens'

export function askOf({ store }: Engine, request: string): RequestOf<'transaction' | 'message'>['ask'] {
  const ask = store.requests.get(request)?.ask
  if (ask?.kind === 'transaction' || ask?.kind === 'message') return ask
  throw failure('not-possible', 'This request is no longer waiting for review.')
}

/** What a draft needs from the node. It is a step of its own, so that no keystroke waits for the node. */
export async function readDraftFacts(engine: Engine, { request }: { request: string }): Promise<DraftFacts> {
  const ask = askOf(engine, request)
  if (ask.kind === 'message') return { tokens: {}, supplies: {} }
  const { id, chainId, safe, state } = safeOf(engine, ask.safe)
  const approved = unique(ask.calls.flatMap((call) => approvalIn(call, safe)?.grant.token ?? []))
  const unanswered = carryOn(engine, 'Drafting', 'node-unreachable', 'rate-limited')
  const [tokens = {}, parties, gas] = await Promise.all([
    describeTokens(engine, { chainId, tokens: approved }).catch(unanswered),
    readParties(nodeOf(engine, chainId), approved, approved).catch(unanswered),
    needsSafeTxGas(state.version) && !ask.gas
      ? estimateSafeTxGas(engine, { safe: id, calls: ask.calls }).catch(messageOf)
      : undefined,
  ])
  return {
    tokens,
    gas,
    supplies: Object.fromEntries(approved.map((token) => [token, parties?.[token]?.supply])),
  }
}

export type DraftInput = { request: string; choices: DraftChoices; facts?: DraftFacts }

/** What the owners would sign for a request, with the user's choices. It asks nobody. */
export function draftRequest(engine: Engine, { request, choices, facts }: DraftInput): Draft {
  const ask = askOf(engine, request)
  return draftOf(safeOf(engine, ask.safe), ask, engine.store.proposals.all(), choices, facts)
}
