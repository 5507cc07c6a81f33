import { isPending } from '../../domain/proposals'
import { safeIdOf } from '../../safe/state'
import { type Engine, isRehearsal, safeOf } from '../engine'
import { collectApprovals } from '../proposals/collectApprovals'
import { collectParentSignatures } from '../proposals/parentSafes'
import { settleProposals } from '../proposals/settleProposals'
import { forgetUndone } from '../rehearsal/forgetUndone'

/** Whether it owns one of the added Safes, or is owned by one. */
function isNested(engine: Engine, id: string): boolean {
  const { chainId, safe, state } = safeOf(engine, id)
  return engine.store.safes
    .all()
    .some(
      (other) =>
        other.chainId === chainId && (state.owners.includes(other.safe) || other.state.owners.includes(safe)),
    )
}

/** Brings a Safe and its proposals up to date with the chain. The state comes first: the rest is read at its block. */
export async function syncSafe(engine: Engine, { id }: { id: string }): Promise<void> {
  await settleProposals(engine, id)
  const safe = safeOf(engine, id)
  // A revert can undo an approval, or a transaction that was just sent, and leave no trace in the Safe's state.
  if (isRehearsal(engine, safe.chainId))
    await forgetUndone(
      engine,
      safe,
      engine.store.proposals.all().filter((each) => safeIdOf(each) === id && isPending(each)),
    )
  await collectApprovals(engine, id)
  if (isNested(engine, id)) await collectParentSignatures(engine)
}
