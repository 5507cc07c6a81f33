import { usesServer } from '../../core/chains'
import { messageOf } from '../../core/errors'
import { countedSignatures, isPending, type Proposal } from '../../domain/proposals'
import { safeIdOf } from '../../safe/state'
import { logError } from '../diagnostics/log'
import { chainOf, type Engine } from '../engine'
import { forkOf } from '../forkOf'
import { askServers } from './backendsOf'

/** A signature that was made on a fork is good on the real chain, so a trial must not reach the real queue. */
async function forkObjection(
  engine: Engine,
  chainId: number,
): Promise<Pick<Partial<Proposal>, 'held' | 'shareProblem'> | undefined> {
  const chain = chainOf(engine, chainId)
  try {
    // It is held, or it would be posted as soon as the real node is back.
    return (await forkOf(engine, chainId))
      ? {
          held: true,
          shareProblem: `This was signed while the node for ${chain.name} was a fork, and co-owners could execute it on the real chain.`,
        }
      : undefined
  } catch (error) {
    await logError(engine, 'Asking whether the node is a fork', error)
    return { shareProblem: `Shards could not tell whether the node is a fork. ${messageOf(error)}` }
  }
}

/** Posts a proposal's unshared signatures. One that cannot be posted stays marked, for the next time that the queue is read. */
export function shareSignatures(
  engine: Engine,
  { id, release = false }: { id: string; release?: boolean },
): Promise<void> {
  const { proposals, safes } = engine.store
  return engine.locks.sharing(id, async () => {
    if (release) await proposals.patch(id, { held: false })
    const proposal = proposals.get(id)
    const state = proposal && safes.get(safeIdOf(proposal))?.state
    if (!proposal || !state || proposal.held || !isPending(proposal)) return
    const unshared = countedSignatures(proposal, state).filter(({ shared }) => !shared)
    if (unshared.length === 0 || !usesServer(chainOf(engine, proposal.chainId))) return
    const objection = await forkObjection(engine, proposal.chainId)
    if (objection) return void (await proposals.patch(id, objection))
    let shareProblem: string | undefined
    for (const signature of unshared) {
      try {
        await askServers(engine, proposal.chainId, (backend) =>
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
