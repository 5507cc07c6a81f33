import type { Hex } from 'viem'
import { failure, invalid, isKind, messageOf } from '../../core/errors'
import { texts } from '../../core/texts'
import { progress } from '../../domain/progress'
import { isTransaction, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { Activity, SignerRef } from '../../domain/requests'
import { newTracked } from '../../domain/signers'
import { safeIdOf } from '../../safe/state'
import { type Engine, proposalOf, safeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import type { Session } from '../signers/session'
import { beginActivity, finishActivity, startWaiting } from './activities'
import { noteProgress } from './noteProgress'
import { prepareExecution } from './prepareExecution'
import { assertStillValid } from './signProposal'

function transactionsOf(
  engine: Engine,
  { id, along }: Activity,
): [TransactionProposal, ...TransactionProposal[]] {
  const [first, ...rest] = [id, ...along].map((each) => proposalOf(engine, each)).filter(isTransaction)
  if (!first) throw invalid('A message is signed, not executed.')
  return [first, ...rest]
}

const idsOf = ({ id, along }: Activity): string[] => [id, ...along]

/** Hands `transaction` to the wallet. Without one, it waits for the call that an earlier worker made. */
async function handOver(
  engine: Engine,
  session: Session,
  activity: Activity,
  transaction?: Record<string, Hex>,
): Promise<void> {
  const { store, clock } = engine
  const proposals = transactionsOf(engine, activity)
  const [{ chainId, status }] = proposals
  const [ids, call] = [idsOf(activity), activity.callId]
  const description = `${safeOf(engine, proposals[0]).name}: execute nonce ${proposals.map(nonceOf).join(', ')}`
  let hash = !transaction && status.step === 'sending' ? status.hash : undefined
  let signedHash: Hex | undefined
  try {
    hash ??= await sendTransaction(engine, session, transaction, {
      id: call,
      chainId,
      resume: !transaction,
      async beforeBroadcast(hash) {
        // A co-owner may have been faster. At threshold 1 this one would then run a second time.
        const safe = await refreshSafe(engine, safeIdOf(proposals[0]))
        assertStillValid(proposals[0], safe)
        await store.commit((edit) => progress(edit, ids, { name: 'signed-to-send', call, hash }))
        signedHash = hash
      },
    })
  } catch (error) {
    const isUnsure = isKind(error, 'lost-contact')
    // With its hash, the chain can be asked what the node would not say.
    if (isUnsure) hash = signedHash
    if (!hash) {
      const doubt = messageOf(error)
      await noteProgress(
        engine,
        ids,
        isUnsure ? { name: 'unanswered', call, doubt } : { name: 'refused', call },
      )
      throw error
    }
  }
  const tracked = newTracked({ chainId, from: activity.signer.account, hash, description }, clock.now())
  await store.commit(
    (edit) => {
      // A wallet that only signs may give a dropped transaction's very hash again.
      if (edit.transactions.get(tracked.id)?.status !== 'pending') edit.transactions.put(tracked)
      progress(edit, ids, { name: 'sent', hash: tracked.hash })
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
  const ids = idsOf(activity)
  const [first] = transactionsOf(engine, activity)
  await prepareSigner(engine, session, account, { chainId: first.chainId, purpose: 'send' })
  const safe = await refreshSafe(engine, safeIdOf(first))
  const transaction = await prepareExecution(engine, safe, transactionsOf(engine, activity), account)
  await engine.store.commit((edit) => {
    if (ids.some((id) => edit.proposals.get(id)?.status.step !== 'open'))
      throw failure('not-possible', 'This transaction has already gone to a wallet.')
    startWaiting(edit, activity)
    const onlySigns = !session.signer.sendTransaction
    progress(edit, ids, { name: 'handed-over', call: activity.callId, from: account, onlySigns })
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

/** @deprecated Import it from './reopenProposal'. */
export { reopenProposal } from './reopenProposal'

/** Undoes an execution that the wallet refused, or never got. */
export const abandonExecution = (engine: Engine, activity: Activity): Promise<void> =>
  noteProgress(engine, idsOf(activity), { name: 'refused', call: activity.callId })
