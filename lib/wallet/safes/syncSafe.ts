import { collectApprovals } from '../proposals/collectApprovals'
import { collectParentSignatures } from '../proposals/parentSafes'
import { settleProposals } from '../proposals/settleProposals'
import type { Wallet } from '../wallet'

/** Brings a Safe and its proposals up to date with the chain. */
export async function syncSafe(wallet: Wallet, { id }: { id: string }): Promise<void> {
  await Promise.all([
    settleProposals(wallet, id),
    collectApprovals(wallet, id),
    collectParentSignatures(wallet),
  ])
}
