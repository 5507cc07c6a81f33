import { toJson } from '../../core/json'
import type { Request } from '../../domain/requests'
import type { Engine } from '../engine'
import { reviewSignable } from '../review/reviewSignable'
import { draftRequest } from './draftRequest'

/** Every screen is sent a preview, so a large request gets none. */
const longestAsk = 10_000

/** Lets the approval window draw a review with its first frame. It asks nobody, and nothing can be signed from it. */
export async function previewRequest(engine: Engine, { id, ask }: Request): Promise<void> {
  if ((ask.kind !== 'transaction' && ask.kind !== 'message') || toJson(ask).length > longestAsk) return
  const draft = draftRequest(engine, { request: id, choices: {} })
  const review = await reviewSignable(engine, { signable: draft.signable, request: id, depth: 'stored' })
  await engine.store.commit(({ requests, previews }) => {
    if (requests.get(id)?.state.step === 'review') previews.put({ id, draft, review })
  })
}
