import { usesServer } from '../../core/chains'
import { messageOf } from '../../core/errors'
import { countedSignatures, isPending } from '../../protocol/proposals'
import { safeIdOf } from '../../safe/state'
import type { Wallet } from '../wallet'
import { chainOf } from '../wallet'
import { askServers } from './backendsOf'

/** Posts a proposal's unshared signatures. One that cannot be posted stays marked, for the next time that the queue is read. */
export function shareSignatures(
  wallet: Wallet,
  { id, release = false }: { id: string; release?: boolean },
): Promise<void> {
  const { proposals, safes } = wallet.store
  return wallet.lock(`share ${id}`, async () => {
    if (release) await proposals.patch(id, { held: false })
    const proposal = proposals.get(id)
    const state = proposal && safes.get(safeIdOf(proposal))?.state
    if (!proposal || !state || proposal.held || !isPending(proposal)) return
    const unshared = countedSignatures(proposal, state).filter(({ shared }) => !shared)
    if (unshared.length === 0 || !usesServer(chainOf(wallet, proposal.chainId))) return
    let shareProblem: string | undefined
    for (const signature of unshared) {
      try {
        await askServers(wallet, proposal.chainId, (backend) =>
          backend.share?.(proposals.get(id) ?? proposal, signature),
        )
        await proposals.patch(id, ({ signatures }) => ({
          listed: true,
          signatures: signatures.map((each) =>
            each.owner === signature.owner ? { ...each, shared: true } : each,
          ),
        }))
      } catch (error) {
        shareProblem = messageOf(error)
      }
    }
    await proposals.patch(id, { shareProblem })
  })
}
