import { failure, invalid } from '../../core/errors'
import { type Engine, safeOf } from '../engine'
import { saveChain } from '../settings/chains'
import { connectSite, editSite } from '../sites/sites'
import { answerRequest } from './answerRequest'

/** Says yes to a request that needs no signature. `safe` is the user's pick, where there is one to make. */
export async function approveRequest(
  engine: Engine,
  { id, safe = '' }: { id: string; safe?: string },
): Promise<void> {
  const request = engine.store.requests.get(id)
  if (request?.state.step !== 'review') throw failure('not-possible', 'This request was already answered.')
  const { ask } = request
  const { origin } = request.asker
  switch (ask.kind) {
    case 'connect':
      await connectSite(engine, { origin, safe })
      // Sites often ask twice, and one yes answers both, also when their Safe stays the same.
      for (const twin of engine.store.requests.all())
        if (twin.asker.origin === origin && twin.ask.kind === 'connect')
          await answerRequest(engine, twin.id, {})
      break
    case 'switch-chain':
      if (safeOf(engine, safe).chainId !== ask.chainId)
        throw invalid('Pick a Safe on the network that the site asks for.')
      await connectSite(engine, { origin, safe })
      break
    case 'add-chain':
      await saveChain(engine, ask.chain)
      break
    case 'watch-asset':
      await engine.store.tokens.put({
        ...ask.token,
        chainId: ask.chainId,
        id: `${ask.chainId}:${ask.token.address}`,
      })
      break
    case 'address-book':
      await editSite(engine, { origin, addressBookSince: Date.now() })
      break
    default:
      throw invalid('This request needs a signature.')
  }
  await answerRequest(engine, id, {})
}
