import { groupOfProposals } from '../../domain/archive'
import type { Engine } from '../engine'
import { abandonRequests } from '../requests/abandonRequests'

export const removeSafe = ({ store, clock }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit(async (edit) => {
    const { sites, safes, settings, proposals, activities } = edit
    abandonRequests(edit, id, clock.now())
    for (const site of sites.all()) if (site.safe === id) sites.patch(site.id, { safe: undefined })
    for (const kind of ['transaction', 'message'] as const)
      for (const proposal of await store.proposals.list({ group: groupOfProposals(id, kind) })) {
        await proposals.recall(proposal.id)
        proposals.remove(proposal.id)
        activities.remove(proposal.id)
      }
    safes.remove(id)
    if (settings.get('settings')?.currentSafe === id)
      settings.patch('settings', { currentSafe: safes.all()[0]?.id })
  })
