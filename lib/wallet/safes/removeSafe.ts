import { groupOfProposals } from '../../domain/archive'
import { isBeingSigned } from '../../domain/follow'
import type { Proposal } from '../../domain/proposals'
import type { Removal } from '../../domain/removals'
import type { Engine } from '../engine'
import { abandonRequests } from '../requests/abandonRequests'

export const removeSafe = ({ store, clock }: Engine, { id }: { id: string }): Promise<Removal | undefined> =>
  store.commit(async (edit) => {
    const { sites, safes, settings, proposals, activities, discards } = edit
    const row = safes.get(id)
    const checkpoint = edit.checkpoints.get(id)
    const recorded = edit.recordings.all().filter(({ safe }) => safe === id)
    const recordings = recorded.filter((recording) => !isBeingSigned(edit, recording))
    for (const recording of recorded) edit.recordings.remove(recording.id)
    abandonRequests(edit, id, clock.now())
    const origins = sites.all().flatMap((site) => (site.safe === id ? site.id : []))
    for (const origin of origins) sites.patch(origin, { safe: undefined })
    const removed: Proposal[] = []
    for (const kind of ['transaction', 'message'] as const)
      for (const proposal of await store.proposals.list({ group: groupOfProposals(id, kind) })) {
        const latest = await proposals.recall(proposal.id)
        if (latest) removed.push(latest)
        proposals.remove(proposal.id)
        activities.remove(proposal.id)
      }
    safes.remove(id)
    edit.checkpoints.remove(id)
    const alarms = await store.alarms.list({ group: id })
    for (const alarm of alarms) if (await edit.alarms.recall(alarm.id)) edit.alarms.remove(alarm.id)
    const wasCurrent = settings.get('settings')?.currentSafe === id
    if (wasCurrent) settings.patch('settings', { currentSafe: safes.all()[0]?.id })
    const discarded = removed.flatMap((proposal) => discards.get(proposal.id)?.id ?? [])
    return (
      row && {
        of: 'safes',
        row,
        proposals: removed,
        discarded,
        origins,
        wasCurrent,
        checkpoint,
        alarms,
        recordings,
      }
    )
  })
