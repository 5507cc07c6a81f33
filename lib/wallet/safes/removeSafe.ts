import { safeIdOf } from '../../safe/state'
import { rejectRequests } from '../requests/rejectRequests'
import { saveSettings } from '../settings/saveSettings'
import { settingsOf, type Wallet } from '../wallet'

export async function removeSafe(wallet: Wallet, { id }: { id: string }): Promise<void> {
  const { store } = wallet
  const ids = store.requests
    .all()
    .filter(({ ask }) => 'safe' in ask && ask.safe === id)
    .map((request) => request.id)
  await rejectRequests(wallet, { ids, evenIfSigned: true })
  for (const site of store.sites.all())
    if (site.safe === id) await store.sites.patch(site.id, { safe: undefined })
  for (const proposal of store.proposals.all())
    if (safeIdOf(proposal) === id) await store.proposals.remove(proposal.id)
  await store.safes.remove(id)
  if (settingsOf(wallet).currentSafe === id)
    await saveSettings(wallet, { currentSafe: store.safes.all()[0]?.id })
}
