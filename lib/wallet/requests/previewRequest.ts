import type { Address } from 'viem'
import { toJson } from '../../core/json'
import { draftOf } from '../../domain/drafting'
import type { Request } from '../../domain/requests'
import { namesOn } from '../contacts'
import { type Engine, safeOf } from '../engine'
import { descriptorFinder } from '../library/library'
import { registryOf } from '../review/registryOf'
import { reviewSignable } from '../review/reviewSignable'

/** Every screen is sent a preview, so a large request gets none. */
const longestAsk = 10_000

/** After a wake, the registry's files and the two databases would each be waited for in turn. The review tells of any failure. */
function warmUp(engine: Engine, chainId: number, contracts: Address[]): void {
  const { readRegistry } = engine
  const addedDescriptors = descriptorFinder(engine, chainId)
  void Promise.allSettled([
    registryOf({ chainId, readRegistry, addedDescriptors }).then(({ descriptorsOf }) =>
      Promise.all(contracts.map(descriptorsOf)),
    ),
    namesOn(engine, chainId),
  ])
}

/** Lets the approval window draw a review with its first frame. It asks nobody, and nothing can be signed from it. */
export async function previewRequest(engine: Engine, request: Request): Promise<void> {
  const { id, ask } = request
  if ((ask.kind !== 'transaction' && ask.kind !== 'message') || toJson(ask).length > longestAsk) return
  const contracts = ask.kind === 'transaction' ? ask.calls.map(({ to }) => to) : []
  const safe = safeOf(engine, ask.safe)
  warmUp(engine, safe.chainId, contracts)
  const draft = draftOf(safe, ask, engine.store.proposals.all(), {})
  const review = await reviewSignable(engine, { signable: draft.signable, depth: 'stored' }, request)
  await engine.store.commit(({ requests, previews }) => {
    if (requests.get(id)?.state.step === 'review') previews.put({ id, draft, review })
  })
}
