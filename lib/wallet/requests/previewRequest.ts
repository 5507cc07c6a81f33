import { toJson } from '../../core/json'
import type { Request } from '../../domain/requests'
import { indexPath } from '../../safe/descriptors/descriptor'
import { tokensOf } from '../backends/backendsOf'
import { namesOn } from '../contacts'
import { type Engine, safeOf } from '../engine'
import { recallTokens } from '../review/describeTokens'
import { reviewSignable } from '../review/reviewSignable'
import { draftRequest } from './draftRequest'

/** Every screen is sent a preview, so a large request gets none. */
const longestAsk = 10_000

/** After a wake, the registry's file and the two databases would each be waited for in turn. The review tells of any failure. */
const warmUp = (engine: Engine, chainId: number): void =>
  void Promise.allSettled([
    engine.readRegistry?.(indexPath(chainId)),
    namesOn(engine, chainId),
    recallTokens(engine, chainId, tokensOf(engine, chainId)),
  ])

/** Lets the approval window draw a review with its first frame. It asks nobody, and nothing can be signed from it. */
export async function previewRequest(engine: Engine, { id, ask }: Request): Promise<void> {
  if ((ask.kind !== 'transaction' && ask.kind !== 'message') || toJson(ask).length > longestAsk) return
  warmUp(engine, safeOf(engine, ask.safe).chainId)
  const draft = draftRequest(engine, { request: id, choices: {} })
  const review = await reviewSignable(engine, { signable: draft.signable, request: id, depth: 'stored' })
  await engine.store.commit(({ requests, previews }) => {
    if (requests.get(id)?.state.step === 'review') previews.put({ id, draft, review })
  })
}
