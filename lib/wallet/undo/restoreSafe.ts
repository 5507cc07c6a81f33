import { failure } from '../../core/errors'
import type { RemovalOf } from '../../domain/removals'
import type { Edit } from '../../domain/tables'
import { chainsOf, type Engine } from '../engine'

/** Requests that the removal answered stay answered. The Safe's old mark has the chain searched for what happened meanwhile. */
export function restoreSafe(engine: Engine, edit: Edit, removal: RemovalOf<'safes'>): void {
  const { id, chainId } = removal.row
  if (edit.safes.get(id))
    throw failure('not-possible', 'The Safe was added again since, and stays as it is now.')
  if (!chainsOf(engine).some((chain) => chain.id === chainId))
    throw failure('not-possible', "The Safe's network was removed too. Add that again first.")
  edit.safes.put(removal.row)
  if (removal.checkpoint) edit.checkpoints.put(removal.checkpoint)
  for (const alarm of removal.alarms ?? []) edit.alarms.put(alarm)
  for (const proposal of removal.proposals)
    if (!edit.discards.get(proposal.id) || removal.discarded.includes(proposal.id))
      edit.proposals.put(proposal)
  for (const origin of removal.origins)
    edit.sites.patch(origin, (site) => (!site.safe && site.chainId === chainId ? { safe: id } : undefined))
  for (const recording of removal.recordings ?? [])
    if (!edit.recordings.get(recording.id)) edit.recordings.put(recording)
  if (removal.wasCurrent) edit.settings.patch('settings', { currentSafe: id })
}
