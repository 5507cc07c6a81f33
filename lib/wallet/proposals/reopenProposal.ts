import { failure } from '../../core/errors'
import { endActivity } from '../../domain/drafts'
import { progress, type Status } from '../../domain/progress'
import { getTransaction, hasPending } from '../../node/chain'
import type { Node } from '../../node/node'
import { safeIdOf } from '../../safe/state'
import { type Engine, nodeOf, proposalOf } from '../engine'
import { settleProposals } from './settleProposals'

/** What the proposals in one chain transaction have in common. */
const runOf = (status: Status): string | undefined =>
  status.step === 'sent' ? status.hash : status.step === 'sending' ? status.call : undefined

async function assertNotOnNode(node: Node, status: Status): Promise<void> {
  if ('hash' in status && status.hash) {
    if (await getTransaction(node, status.hash))
      throw failure(
        'not-possible',
        'The node has this transaction, so it can still be mined. To stop it, cancel it in the wallet.',
      )
  } else if (status.step === 'sending' && status.from && (await hasPending(node, status.from)))
    throw failure(
      'not-possible',
      'The node has a transaction from that account which is not mined yet. It may be this one, so wait for it.',
    )
}

/** The user has looked in the wallet and found nothing on its way. That is no proof, so its site goes on waiting. */
export async function reopenProposal(engine: Engine, { id }: { id: string }): Promise<void> {
  const proposal = proposalOf(engine, id)
  // The pool first: what leaves it between the two looks is then found on the chain.
  await assertNotOnNode(nodeOf(engine, proposal.chainId), proposal.status)
  await settleProposals(engine, safeIdOf(proposal))
  const run = runOf(proposal.status)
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
