import type { Hex } from 'viem'
import { failure, invalid, isKind } from '../../core/errors'
import { texts } from '../../core/texts'
import { isTransaction, nonceOf, type ProposalStatus, type TransactionProposal } from '../../domain/proposals'
import type { Activity, SignerRef } from '../../domain/requests'
import { newTracked } from '../../domain/signers'
import type { Edit } from '../../domain/tables'
import { safeIdOf } from '../../safe/state'
import { type Engine, proposalOf, safeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, type Session, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import { beginActivity, endActivity, finishActivity, startWaiting } from './activities'
import { prepareExecution } from './prepareExecution'

function transactionsOf(
  engine: Engine,
  { id, along }: Activity,
): [TransactionProposal, ...TransactionProposal[]] {
  const [first, ...rest] = [id, ...along].map((each) => proposalOf(engine, each)).filter(isTransaction)
  if (!first) throw invalid('A message is signed, not executed.')
  return [first, ...rest]
}

function move(
  { proposals }: Edit,
  ids: readonly string[],
  from: ProposalStatus['step'][],
  status: ProposalStatus,
): void {
  for (const id of ids)
    proposals.patch(id, (proposal) => (from.includes(proposal.status.step) ? { status } : undefined))
}

/** Hands `transaction` to the wallet. Without one, it waits for the call that an earlier worker made. */
async function handOver(
  engine: Engine,
  session: Session,
  activity: Activity,
  transaction?: Record<string, Hex>,
): Promise<void> {
  const proposals = transactionsOf(engine, activity)
  const [first] = proposals
  const ids = proposals.map(({ id }) => id)
  let hash: Hex
  try {
    hash = await sendTransaction(engine, session, transaction, {
      id: activity.callId,
      chainId: first.chainId,
      resume: !transaction,
    })
  } catch (error) {
    // Only a refusal proves that nothing went out. After silence the proposal stays "sending".
    if (transaction ? !isKind(error, 'lost-contact') : isKind(error, 'rejected'))
      await abandonExecution(engine, activity)
    throw error
  }
  const description = `${safeOf(engine, first).name}: execute nonce ${proposals.map(nonceOf).join(', ')}`
  const tracked = newTracked(
    { chainId: first.chainId, from: activity.signer.account, hash, description },
    engine.clock.now(),
  )
  await engine.store.commit(
    (edit) => {
      if (!edit.transactions.get(tracked.id)) edit.transactions.put(tracked)
      move(edit, ids, ['sending', 'open'], { step: 'sent', hash })
    },
    { keep: true },
  )
}

export const broadcast = (
  engine: Engine,
  activity: Activity,
  transaction?: Record<string, Hex>,
): Promise<void> =>
  withWallet(engine, { ...activity.signer, about: activity.id }, (session) =>
    handOver(engine, session, activity, transaction),
  )

async function execute(engine: Engine, session: Session, activity: Activity): Promise<void> {
  const { account } = activity.signer
  const ids = [activity.id, ...activity.along]
  const [first] = transactionsOf(engine, activity)
  await prepareSigner(engine, session, account, { chainId: first.chainId, purpose: 'send' })
  const safe = await refreshSafe(engine, safeIdOf(first))
  const transaction = await prepareExecution(engine, safe, transactionsOf(engine, activity), account)
  await engine.store.commit((edit) => {
    if (ids.some((id) => edit.proposals.get(id)?.status.step !== 'open'))
      throw failure('not-possible', 'This transaction has already gone to a wallet.')
    startWaiting(edit, activity)
    move(edit, ids, ['open'], { step: 'sending' })
  })
  await handOver(engine, session, activity, transaction)
}

export const runExecution = (engine: Engine, activity: Activity): Promise<void> =>
  finishActivity(engine, activity, () =>
    withWallet(engine, { ...activity.signer, about: activity.id }, (session) =>
      execute(engine, session, activity),
    ),
  )

/** Executes proposals with consecutive nonces in one chain transaction. */
export async function executeProposals(
  engine: Engine,
  { ids, signer }: { ids: string[]; signer: SignerRef },
): Promise<void> {
  const [id, ...along] = ids
  if (!id) throw invalid(texts.noTransactions)
  await runExecution(engine, await beginActivity(engine, { id, kind: 'execute', signer, along }))
}

/** The user has looked in the wallet and found nothing on its way. Shards never decides this by itself. */
export const reopenProposal = ({ store }: Engine, { id }: { id: string }): Promise<void> =>
  store.commit((edit) => {
    // One wallet transaction may have held several.
    const { id: first = id, along = [] } =
      edit.activities.all().find((each) => [each.id, ...each.along].includes(id)) ?? {}
    move(edit, [first, ...along], ['sending', 'sent'], { step: 'open' })
    endActivity(edit, first)
  })

/** Undoes an execution that the wallet refused, or never got. */
export const abandonExecution = ({ store }: Engine, { id, along }: Activity): Promise<void> =>
  store.commit((edit) => move(edit, [id, ...along], ['sending'], { step: 'open' }), { keep: true })
