import type { Hex } from 'viem'
import { failure, invalid, isKind } from '../../core/errors'
import { texts } from '../../core/texts'
import { insist } from '../../core/time'
import { isTransaction, nonceOf, type ProposalStatus, type TransactionProposal } from '../../domain/proposals'
import type { Activity, SignerRef } from '../../domain/requests'
import { safeIdOf } from '../../safe/state'
import { type Engine, proposalOf, safeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, type Session, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import { trackTransaction } from '../transactions/trackTransaction'
import { beginActivity, cancelActivity, finishActivity, markWaiting } from './activities'
import { prepareExecution } from './prepareExecution'

function transactionsOf(
  engine: Engine,
  { id, along }: Activity,
): [TransactionProposal, ...TransactionProposal[]] {
  const [first, ...rest] = [id, ...along].map((each) => proposalOf(engine, each)).filter(isTransaction)
  if (!first) throw invalid('A message is signed, not executed.')
  return [first, ...rest]
}

async function move(
  { store }: Engine,
  ids: readonly string[],
  from: ProposalStatus['step'][],
  status: ProposalStatus,
): Promise<void> {
  for (const id of ids)
    await insist(() =>
      store.proposals.patch(id, (proposal) => (from.includes(proposal.status.step) ? { status } : undefined)),
    )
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
      await move(engine, ids, ['sending'], { step: 'open' })
    throw error
  }
  const description = `${safeOf(engine, first).name}: execute nonce ${proposals.map(nonceOf).join(', ')}`
  await insist(() =>
    trackTransaction(engine, { chainId: first.chainId, from: activity.signer.account, hash, description }),
  )
  await move(engine, ids, ['sending', 'open'], { step: 'sent', hash })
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
  if (transactionsOf(engine, activity).some(({ status }) => status.step !== 'open'))
    throw failure('not-possible', 'This transaction has already gone to a wallet.')
  try {
    await move(engine, ids, ['open'], { step: 'sending' })
    await markWaiting(engine, activity)
  } catch (error) {
    await move(engine, ids, ['sending'], { step: 'open' })
    throw error
  }
  await handOver(engine, session, activity, transaction)
}

/** Executes proposals with consecutive nonces in one chain transaction. */
export async function executeProposals(
  engine: Engine,
  { ids, signer }: { ids: string[]; signer: SignerRef },
): Promise<void> {
  const [id, ...along] = ids
  if (!id) throw invalid(texts.noTransactions)
  const activity = await beginActivity(engine, { id, kind: 'execute', signer, along })
  await finishActivity(engine, activity, () =>
    withWallet(engine, { ...signer, about: id }, (session) => execute(engine, session, activity)),
  )
}

/** The user has looked in the wallet and found nothing on its way. Shards never decides this by itself. */
export async function reopenProposal(engine: Engine, { id }: { id: string }): Promise<void> {
  await move(engine, [id], ['sending', 'sent'], { step: 'open' })
  await cancelActivity(engine, { id })
}

/** Undoes the preparation of an execution that never reached the wallet. */
export const abandonExecution = (engine: Engine, { id, along }: Activity): Promise<void> =>
  move(engine, [id, ...along], ['sending'], { step: 'open' })
