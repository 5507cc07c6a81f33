import { usesServer } from '../../core/chains'
import { messageOf } from '../../core/errors'
import { countedSignatures, isPending, type Proposal } from '../../protocol/proposals'
import { safeIdOf } from '../../safe/state'
import { logError } from '../diagnostics/log'
import { forkOf } from '../forkOf'
import { chainOf, type Wallet } from '../wallet'
import { askServers } from './backendsOf'

/** A signature that was made on a fork is good on the real chain, so a trial must not reach the real queue. */
async function forkObjection(
  wallet: Wallet,
  chainId: number,
): Promise<Pick<Partial<Proposal>, 'held' | 'shareProblem'> | undefined> {
  const chain = chainOf(wallet, chainId)
  try {
    // It is held, or it would be posted as soon as the real node is back.
    return (await forkOf(wallet, chainId))
      ? {
          held: true,
          shareProblem: `This was signed while the node for ${chain.name} was a fork, and co-owners could execute it on the real chain.`,
        }
      : undefined
  } catch (error) {
    await logError(wallet, 'Asking whether the node is a fork', error)
    return { shareProblem: `Shards could not tell whether the node is a fork. ${messageOf(error)}` }
  }
}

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
    const objection = await forkObjection(wallet, proposal.chainId)
    if (objection) return void (await proposals.patch(id, objection))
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
