import type { Hex } from 'viem'
import { failure, invalid, isKind } from '../../core/errors'
import { texts } from '../../core/texts'
import { insist } from '../../core/time'
import {
  isTransaction,
  nonceOf,
  type ProposalStatus,
  type TransactionProposal,
} from '../../protocol/proposals'
import type { Activity, SignerRef } from '../../protocol/requests'
import { safeIdOf } from '../../safe/state'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, type Session, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import { trackTransaction } from '../transactions/trackTransaction'
import { proposalOf, safeOf, type Wallet } from '../wallet'
import { beginActivity, cancelActivity, finishActivity, markWaiting } from './activities'
import { prepareExecution } from './prepareExecution'

function transactionsOf(
  wallet: Wallet,
  { id, along }: Activity,
): [TransactionProposal, ...TransactionProposal[]] {
  const [first, ...rest] = [id, ...along].map((each) => proposalOf(wallet, each)).filter(isTransaction)
  if (!first) throw invalid('A message is signed, not executed.')
  return [first, ...rest]
}

async function move(
  { store }: Wallet,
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
  wallet: Wallet,
  session: Session,
  activity: Activity,
  transaction?: Record<string, Hex>,
): Promise<void> {
  const proposals = transactionsOf(wallet, activity)
  const [first] = proposals
  const ids = proposals.map(({ id }) => id)
  let hash: Hex
  try {
    hash = await sendTransaction(wallet, session, transaction, {
      id: activity.callId,
      chainId: first.chainId,
      resume: !transaction,
    })
  } catch (error) {
    // Only a refusal proves that nothing went out. After silence the proposal stays "sending".
    if (transaction ? !isKind(error, 'lost-contact') : isKind(error, 'rejected'))
      await move(wallet, ids, ['sending'], { step: 'open' })
    throw error
  }
  const description = `${safeOf(wallet, first).name}: execute nonce ${proposals.map(nonceOf).join(', ')}`
  await insist(() =>
    trackTransaction(wallet, { chainId: first.chainId, from: activity.signer.account, hash, description }),
  )
  await move(wallet, ids, ['sending', 'open'], { step: 'sent', hash })
}

export const broadcast = (
  wallet: Wallet,
  activity: Activity,
  transaction?: Record<string, Hex>,
): Promise<void> =>
  withWallet(wallet, { ...activity.signer, about: activity.id }, (session) =>
    handOver(wallet, session, activity, transaction),
  )

async function execute(wallet: Wallet, session: Session, activity: Activity): Promise<void> {
  const { account } = activity.signer
  const ids = [activity.id, ...activity.along]
  const [first] = transactionsOf(wallet, activity)
  await prepareSigner(wallet, session, account, { chainId: first.chainId, purpose: 'send' })
  const safe = await refreshSafe(wallet, safeIdOf(first))
  const transaction = await prepareExecution(wallet, safe, transactionsOf(wallet, activity), account)
  if (transactionsOf(wallet, activity).some(({ status }) => status.step !== 'open'))
    throw failure('not-possible', 'This transaction has already gone to a wallet.')
  try {
    await move(wallet, ids, ['open'], { step: 'sending' })
    await markWaiting(wallet, activity)
  } catch (error) {
    await move(wallet, ids, ['sending'], { step: 'open' })
    throw error
  }
  await handOver(wallet, session, activity, transaction)
}

/** Executes proposals with consecutive nonces in one chain transaction. */
export async function executeProposals(
  wallet: Wallet,
  { ids, signer }: { ids: string[]; signer: SignerRef },
): Promise<void> {
  const [id, ...along] = ids
  if (!id) throw invalid(texts.noTransactions)
  const activity = await beginActivity(wallet, { id, kind: 'execute', signer, along })
  await finishActivity(wallet, activity, () =>
    withWallet(wallet, { ...signer, about: id }, (session) => execute(wallet, session, activity)),
  )
}

/** The user has looked in the wallet and found nothing on its way. Shards never decides this by itself. */
export async function reopenProposal(wallet: Wallet, { id }: { id: string }): Promise<void> {
  await move(wallet, [id], ['sending', 'sent'], { step: 'open' })
  await cancelActivity(wallet, { id })
}

/** Undoes the preparation of an execution that never reached the wallet. */
export const abandonExecution = (wallet: Wallet, { id, along }: Activity): Promise<void> =>
  move(wallet, [id, ...along], ['sending'], { step: 'open' })
