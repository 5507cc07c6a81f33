import type { Engine } from '../engine'
import { collectApprovals } from '../proposals/collectApprovals'
import { collectParentSignatures } from '../proposals/parentSafes'
import { settleProposals } from '../proposals/settleProposals'

/** Brings a Safe and its proposals up to date with the chain. */
export async function syncSafe(engine: Engine, { id }: { id: string }): Promise<void> {
  await Promise.all([
    settleProposals(engine, id),
    collectApprovals(engine, id),
    collectParentSignatures(engine),
  ])
}
