import { usesServer } from '../../core/chains'
import { messageOf } from '../../core/errors'
import { isIntact, isPending } from '../../domain/proposals'
import { approverToName, childrenToPost, signaturesToPost } from '../../domain/reach'
import { isListed, nextSharing, type SharingEvent, waitsForRelease } from '../../domain/sharing'
import { safeIdOf } from '../../safe/state'
import { logError } from '../diagnostics/log'
import { chainOf, type Engine } from '../engine'
import { forkOf } from '../forkOf'
import { askServers } from './backendsOf'
import { findWithdrawn } from './findWithdrawn'
import { notPosted, shareChild, shareUnsigned } from './shareUnsigned'

/** A signature that was made on a fork is good on the real chain, so a trial must not reach the real queue. */
async function forkObjection(engine: Engine, chainId: number): Promise<SharingEvent | undefined> {
  const problem = `This was signed while the node for ${chainOf(engine, chainId).name} was a fork, and co-owners could execute it on the real chain.`
  try {
    return (await forkOf(engine, chainId)) && { name: 'found-on-fork', problem }
  } catch (error) {
    await logError(engine, 'Asking whether the node is a fork', error)
    return {
      name: 'not-posted',
      problem: `Shards could not tell whether the node is a fork. ${messageOf(error)}`,
    }
  }
}

/** Posts a proposal's unshared signatures. One that cannot be posted stays marked, for the next time that the queue is read. */
export function shareSignatures(
  engine: Engine,
  { id, release = false }: { id: string; release?: boolean },
): Promise<void> {
  const { proposals, safes } = engine.store
  const note = async (event: SharingEvent): Promise<void> =>
    void (await proposals.patch(id, ({ sharing }) => ({ sharing: nextSharing(sharing, event) })))
  return engine.locks.sharing(id, async () => {
    if (release) await note({ name: 'released' })
    const proposal = proposals.get(id)
    const state = proposal && safes.get(safeIdOf(proposal))?.state
    if (!proposal || !state || waitsForRelease(proposal.sharing) || !isPending(proposal)) return
    const unshared = signaturesToPost(proposal, state)
    const children =
      unshared.length > 0 || isListed(proposal.sharing) ? childrenToPost(proposal, release) : []
    const approver = approverToName(proposal, state)
    if (unshared.length + children.length === 0 && !approver) return
    if (!usesServer(chainOf(engine, proposal.chainId)) || !isIntact(proposal)) return
    let setback = await forkObjection(engine, proposal.chainId)
    if (approver)
      return note(
        setback ?? (await shareUnsigned(engine, proposal.chainId, { ...proposal, owner: approver })),
      )
    // Children go first, so that no co-owner reads the parent's proposal before its hashes are explained.
    for (const child of setback ? [] : children) await shareChild(engine, proposal, child)
    for (const signature of setback ? [] : unshared) {
      try {
        // A signature for a transaction that is gone would propose it anew.
        if (signature === unshared[0] && (await findWithdrawn(engine, proposal))) return
        await askServers(engine, proposal.chainId, (backend) =>
          backend.share?.(proposals.get(id) ?? proposal, signature),
        )
        await proposals.patch(id, ({ signatures, sharing }) => ({
          sharing: nextSharing(sharing, { name: 'posted' }),
          signatures: signatures.map((each) =>
            each.owner === signature.owner ? { ...each, shared: true } : each,
          ),
        }))
      } catch (error) {
        setback = notPosted(error)
      }
    }
    if (setback) await note(setback)
  })
}
