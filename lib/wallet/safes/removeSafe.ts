import { safeIdOf } from '../../safe/state'
import { type Engine, settingsOf } from '../engine'
import { abandonRequests } from '../requests/abandonRequests'
import { saveSettings } from '../settings/saveSettings'

export async function removeSafe(engine: Engine, { id }: { id: string }): Promise<void> {
  const { store } = engine
  await abandonRequests(engine, { safe: id })
  for (const site of store.sites.all())
    if (site.safe === id) await store.sites.patch(site.id, { safe: undefined })
  for (const proposal of store.proposals.all())
    if (safeIdOf(proposal) === id) await store.proposals.remove(proposal.id)
  await store.safes.remove(id)
  if (settingsOf(engine).currentSafe === id)
    await saveSettings(engine, { currentSafe: store.safes.all()[0]?.id })
}
