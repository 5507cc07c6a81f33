import { isIntact, isPending, isTransaction, nonceOf } from '../../domain/proposals'
import type { Finding } from '../../domain/watchdog/alarms'
import type { Engine } from '../engine'
import { reviewSignable } from '../review/reviewSignable'

async function findGraveRisks(engine: Engine, id: string): Promise<Finding | undefined> {
  const proposal = engine.store.proposals.get(id)
  if (!proposal || !isPending(proposal) || !isIntact(proposal)) return undefined
  // At this depth no server is asked for an ABI, which would tell it of a review that the user has not opened.
  const review = await reviewSignable(engine, { signable: proposal, depth: 'gate' })
  const risks = review.risks
    .filter(({ level }) => level === 'grave')
    .map(({ code, title }) => ({ code, title }))
  const nonce = isTransaction(proposal) ? nonceOf(proposal) : undefined
  const { hash } = proposal
  return risks.length > 0
    ? { kind: 'proposal', proposal: id, hash, nonce, headline: review.headline, risks }
    : undefined
}

/** Reviews each proposal that a backend has brought, once, and raises an alarm for one with a grave risk. */
export async function reviewNewcomers(engine: Engine, safe: string): Promise<void> {
  const { store, clock } = engine
  for (const proposal of store.checkpoints.get(safe)?.unreviewed ?? []) {
    const finding = await findGraveRisks(engine, proposal)
    // Without the node, a clean review proves little, and so it is made again.
    if (!finding && store.problems.get(`node:${safe}`)) continue
    await store.commit(async ({ alarms, checkpoints }) => {
      const checkpoint = checkpoints.get(safe)
      if (!checkpoint) return
      const id = `${safe} ${proposal}`
      checkpoints.patch(safe, { unreviewed: checkpoint.unreviewed.filter((each) => each !== proposal) })
      if (finding && !(await alarms.recall(id)))
        alarms.put({ id, safe, finding, at: clock.now(), status: 'open' })
    })
  }
}
