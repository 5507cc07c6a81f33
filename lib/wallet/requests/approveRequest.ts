import { failure, invalid } from '../../core/errors'
import { saveChain } from '../settings/chains'
import { connectSite, editSite } from '../sites/sites'
import { safeOf, type Wallet } from '../wallet'
import { answerRequest } from './answerRequest'

/** Says yes to a request that needs no signature. `safe` is the user's pick, where there is one to make. */
export async function approveRequest(
  wallet: Wallet,
  { id, safe = '' }: { id: string; safe?: string },
): Promise<void> {
  const request = wallet.store.requests.get(id)
  if (request?.state.step !== 'review') throw failure('not-possible', 'This request was already answered.')
  const { ask } = request
  const { origin } = request.asker
  switch (ask.kind) {
    case 'connect':
      await connectSite(wallet, { origin, safe })
      // Sites often ask twice, and one yes answers both.
      for (const twin of wallet.store.requests.all())
        if (twin.asker.origin === origin && twin.ask.kind === 'connect')
          await answerRequest(wallet, twin.id, {})
      break
    case 'switch-chain':
      if (safeOf(wallet, safe).chainId !== ask.chainId)
        throw invalid('Pick a Safe on the network that the site asks for.')
      await connectSite(wallet, { origin, safe })
      break
    case 'add-chain':
      await saveChain(wallet, ask.chain)
      break
    case 'watch-asset':
      await wallet.store.tokens.put({
        ...ask.token,
        chainId: ask.chainId,
        id: `${ask.chainId}:${ask.token.address}`,
      })
      break
    case 'address-book':
      await editSite(wallet, { origin, addressBookSince: Date.now() })
      break
    default:
      throw invalid('This request needs a signature.')
  }
  await answerRequest(wallet, id, {})
}
