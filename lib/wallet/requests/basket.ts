import { failure, invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import { areAskedCalls } from '../../domain/drafting'
import { basketOf } from '../../domain/requests'
import { readNote } from '../../formats/note'
import type { Call } from '../../safe/transactions'
import type { Engine } from '../engine'
import { requestOwn } from './askUser'

/** Puts a site's transaction aside, to be signed with others. The site keeps waiting. `calls` are the asked ones with the user's limits. */
export async function setAside(
  { store, clock }: Engine,
  { id, calls, note }: { id: string; calls?: Call[]; note?: string },
): Promise<void> {
  await store.requests.patch(id, ({ ask, state }) => {
    if (ask.kind !== 'transaction' || state.step !== 'review') return undefined
    const safe = store.safes.get(ask.safe)?.safe
    if (calls && safe && !areAskedCalls(safe, ask.calls, calls))
      throw invalid('These are not the calls that were asked for.')
    return {
      ask: { ...ask, calls: calls ?? ask.calls, note: readNote(note) },
      state: { step: 'basket', position: clock.now() },
    }
  })
}

export const reorderBasket = ({ store }: Engine, { ids }: { ids: string[] }): Promise<void> =>
  store.commit(({ requests }) => {
    for (const [position, id] of ids.entries())
      requests.patch(id, ({ state }) =>
        state.step === 'basket' ? { state: { step: 'basket', position } } : undefined,
      )
  })

/** Opens one request for all that is in a Safe's basket. Returns its id. */
export async function combineBasket(engine: Engine, { safe }: { safe: string }): Promise<string> {
  const { requests } = engine.store
  // A second draft of the same requests could pay them twice.
  for (const { id, ask, state } of requests
    .all()
    .filter(({ ask }) => ask.kind === 'transaction' && ask.safe === safe && ask.combines)) {
    if (state.step === 'signing')
      throw failure('not-possible', 'The basket is being signed. Finish or cancel that first.')
    if (state.step === 'review' && ask.kind === 'transaction') await requests.remove(id)
  }
  const parts = basketOf(requests.all(), safe)
  return requestOwn(engine, {
    kind: 'transaction',
    safe,
    reply: 'id',
    calls: parts.flatMap(({ ask }) => ask.calls),
    note: readNote(unique(parts.flatMap(({ ask }) => ask.note ?? [])).join('; ')),
    combines: parts.map(({ id }) => id),
  })
}

/** "Reply now": the site gets the safeTxHash, and stops waiting for the execution. A signature has no such stand-in. */
export async function releaseRequest(engine: Engine, { id }: { id: string }): Promise<void> {
  await engine.store.requests.patch(id, ({ ask }) =>
    ask.kind === 'transaction' && !ask.signs ? { ask: { ...ask, reply: 'id' } } : undefined,
  )
}
