import { progress } from '../../domain/progress'
import { endActivity } from '../../domain/provisional'
import type { Status } from '../../domain/status'
import { safeIdOf } from '../../safe/state'
import { type Engine, proposalOf } from '../engine'
import { assertNotOnNode } from './assertNotOnNode'
import { settleProposals } from './settleProposals'

/** What the proposals in one chain transaction have in common. */
const runOf = (status: Status): string | undefined =>
  status.step === 'sent' ? status.hash : status.step === 'sending' ? status.call : undefined

/** The user has looked in the wallet and found nothing on its way. That is no proof, so its site goes on waiting. */
export async function reopenProposal(engine: Engine, { id }: { id: string }): Promise<void> {
  const proposal = proposalOf(engine, id)
  const { status } = proposal
  // The pool first: what leaves it between the two looks is then found on the chain.
  if (status.step === 'sending' || 'hash' in status)
    await assertNotOnNode(engine, { ...status, chainId: proposal.chainId })
  await settleProposals(engine, safeIdOf(proposal))
  const run = runOf(status)
  await engine.store.commit((edit) => {
    const ids = edit.proposals
      .all()
      .filter((each) => (run ? runOf(each.status) === run : each.id === id))
      .map((each) => each.id)
    progress(edit, ids, {
      name: 'lost',
      setback: 'No transaction for it was found. It stays in the queue with its nonce.',
    })
    for (const each of ids) endActivity(edit, each)
  })
}
