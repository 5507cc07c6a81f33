import { includesAddress } from '../../core/addresses'
import { failure, userRejected } from '../../core/errors'
import { insist } from '../../core/time'
import { isPending, isTransaction, nonceOf, type Proposal } from '../../protocol/proposals'
import type { Activity, SignerRef } from '../../protocol/requests'
import type { AddedSafe } from '../../protocol/safes'
import { hashesOf, typedDataOf } from '../../safe/hashes'
import { fromWallet } from '../../safe/signatures'
import { safeIdOf } from '../../safe/state'
import { shareSignatures } from '../backends/shareSignatures'
import { carryOn } from '../diagnostics/log'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, type Session, withWallet } from '../signers/readySigner'
import { proposalOf, type Wallet } from '../wallet'
import { beginActivity, finishActivity, isCurrent, markWaiting } from './activities'
import { addSignatures } from './addSignatures'
import { collectParentSignatures } from './parentSafes'

export function assertStillValid(proposal: Proposal, { state }: AddedSafe): void {
  if (!isPending(proposal) || (isTransaction(proposal) && nonceOf(proposal) < state.nonce))
    throw failure('not-possible', 'Its nonce has been used, so this transaction can no longer run.')
  if (hashesOf({ ...proposal, safeVersion: state.version }).hash !== proposal.hash)
    throw failure(
      'not-possible',
      `This was made for Safe ${proposal.safeVersion}, but the Safe is now ${state.version}. Propose it again.`,
    )
}

async function collect(
  wallet: Wallet,
  { signer, wait }: Session,
  activity: Activity,
  resume: boolean,
): Promise<void> {
  const proposal = proposalOf(wallet, activity.id)
  const { account } = activity.signer
  const reply = await wait('signature', () =>
    signer.signTypedData(account, typedDataOf(proposal), {
      id: activity.callId,
      chainId: proposal.chainId,
      resume,
    }),
  )
  const signature = await fromWallet(proposal.hash, reply, account, proposal.safeVersion)
  if (!isCurrent(wallet, activity)) return
  await insist(() => addSignatures(wallet, proposal.id, [{ ...signature, shared: false }]))
  // Not awaited: the signature is safe in the store, and a slow backend must not hold up the next owner.
  shareSignatures(wallet, { id: proposal.id }).catch(carryOn(wallet, 'Sharing a signature'))
  await collectParentSignatures(wallet).catch(carryOn(wallet, "Collecting a parent Safe's signature"))
}

export const collectSignature = (wallet: Wallet, activity: Activity, resume: boolean): Promise<void> =>
  withWallet(wallet, { ...activity.signer, about: activity.id }, (session) =>
    collect(wallet, session, activity, resume),
  )

export async function signProposal(
  wallet: Wallet,
  { id, signer }: { id: string; signer: SignerRef },
): Promise<void> {
  const activity = await beginActivity(wallet, { id, kind: 'sign', signer, along: [] })
  await finishActivity(wallet, activity, async () => {
    const proposal = proposalOf(wallet, id)
    const safe = await refreshSafe(wallet, safeIdOf(proposal))
    assertStillValid(proposal, safe)
    if (!includesAddress(safe.state.owners, signer.account))
      throw failure('not-possible', `${signer.account} is not an owner of this Safe.`)
    if (!isCurrent(wallet, activity)) throw userRejected()
    await withWallet(wallet, { ...signer, about: id }, async (session) => {
      await prepareSigner(wallet, session, signer.account, { chainId: proposal.chainId, purpose: 'sign' })
      await markWaiting(wallet, activity)
      await collect(wallet, session, activity, false)
    })
  })
}
