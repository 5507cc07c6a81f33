import type { Address } from 'viem'
import { toJson } from '../../core/json'
import type { Request } from '../../domain/requests'
import { type Engine, safeOf } from '../engine'
import { registryOf } from '../review/registryOf'
import { reviewSignable } from '../review/reviewSignable'
import { draftRequest } from './draftRequest'

/** Every screen is sent a preview, so a large request gets none. */
const longestAsk = 10_000

/** A review asks for descriptors only once it has read storage, and after a wake both are slow. It tells of any failure. */
function prefetchDescriptors({ readRegistry }: Engine, chainId: number, contracts: Address[]): void {
  registryOf({ chainId, readRegistry })
    .then(({ descriptorsOf }) => Promise.all(contracts.map(descriptorsOf)))
    .catch(() => {})
}

/** Lets the approval window draw a review with its first frame. It asks nobody, and nothing can be signed from it. */
export async function previewRequest(engine: Engine, { id, ask }: Request): Promise<void> {
  if ((ask.kind !== 'transaction' && ask.kind !== 'message') || toJson(ask).length > longestAsk) return
  const contracts = ask.kind === 'transaction' ? ask.calls.map(({ to }) => to) : []
  prefetchDescriptors(engine, safeOf(engine, ask.safe).chainId, contracts)
  const draft = draftRequest(engine, { request: id, choices: {} })
  const { signable, hash } = draft
  const review = await reviewSignable(engine, { signable, heldAs: hash, request: id, depth: 'stored' })
  await engine.store.commit(({ requests, previews }) => {
    if (requests.get(id)?.state.step === 'review') previews.put({ id, draft, review })
  })
}
