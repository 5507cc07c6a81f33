import { safeIdOf } from '../../safe/state'
import { abandonRequests } from '../requests/abandonRequests'
import { saveSettings } from '../settings/saveSettings'
import { settingsOf, type Wallet } from '../wallet'

export async function removeSafe(wallet: Wallet, { id }: { id: string }): Promise<void> {
  const { store } = wallet
  await abandonRequests(wallet, { safe: id })
  for (const site of store.sites.all())
    if (site.safe === id) await store.sites.patch(site.id, { safe: undefined })
  for (const proposal of store.proposals.all())
    if (safeIdOf(proposal) === id) await store.proposals.remove(proposal.id)
  await store.safes.remove(id)
  if (settingsOf(wallet).currentSafe === id)
    await saveSettings(wallet, { currentSafe: store.safes.all()[0]?.id })
}
