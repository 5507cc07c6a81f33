import { includesAddress } from '../../core/addresses'
import { failure, userRejected } from '../../core/errors'
import {
  damagedText,
  isIntact,
  isPending,
  isTransaction,
  isVoid,
  nonceOf,
  type Proposal,
} from '../../domain/proposals'
import type { Activity, SignerRef } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { nextSharing } from '../../domain/sharing'
import { typedDataOf } from '../../safe/hashes'
import { approval, fromWallet, type OwnerSignature } from '../../safe/signatures'
import { safeIdOf } from '../../safe/state'
import { assertDelegate } from '../backends/delegates'
import { shareSignatures } from '../backends/shareSignatures'
import { carryOn } from '../diagnostics/log'
import { type Engine, proposalOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, withWallet } from '../signers/readySigner'
import type { Session } from '../signers/session'
import { beginActivity, finishActivity, isCurrent, markWaiting } from './activities'
import { addSignatures } from './addSignatures'
import { collectParentSignatures } from './parentSafes'

export function assertStillValid(proposal: Proposal, { state }: AddedSafe): void {
  if (!isIntact(proposal)) throw failure('not-possible', damagedText)
  if (!isPending(proposal) || (isTransaction(proposal) && nonceOf(proposal) < state.nonce))
    throw failure('not-possible', 'Its nonce has been used, so this transaction can no longer run.')
  if (proposal.sharing.step === 'withdrawn')
    throw failure(
      'not-possible',
      'This was withdrawn from the server. Share it with co-owners again first, if you still want it.',
    )
  if (isVoid(proposal, state))
    throw failure(
      'not-possible',
      `This was made for Safe ${proposal.safeVersion}, but the Safe is now ${state.version}. Propose it again.`,
    )
}

async function assertMaySign(
  engine: Engine,
  proposal: Proposal,
  safe: AddedSafe,
  { signer, asDelegate }: Activity,
): Promise<void> {
  const isOwner = includesAddress(safe.state.owners, signer.account)
  if (!asDelegate && !isOwner)
    throw failure('not-possible', `${signer.account} is not an owner of this Safe.`)
  if (!asDelegate) return
  if (isOwner)
    throw failure('not-possible', `${signer.account} is an owner, whose signature counts. Sign it as one.`)
  if (!isTransaction(proposal))
    throw failure('unsupported', "Safe's servers take a message only from an owner. Share this one unsigned.")
  await assertDelegate(engine, safe, signer.account)
}

/** To propose is to ask for it to be posted, also when it came by link. */
const addDelegateSignature = (
  { store }: Engine,
  id: string,
  delegateSignature: OwnerSignature,
): Promise<void> =>
  store.commit(
    ({ proposals }) =>
      proposals.patch(id, ({ sharing }) => ({
        delegateSignature,
        sharing: nextSharing(sharing, { name: 'released' }),
      })),
    { keep: true },
  )

async function signatureOf(
  { signer, wait }: Session,
  proposal: Proposal,
  { callId: id, signer: { account } }: Activity,
  resume: boolean,
): Promise<OwnerSignature> {
  const { chainId, safe, hash, safeVersion } = proposal
  const { approveHash } = signer
  if (approveHash) return wait('answer', () => approveHash(account, safe, hash)).then(() => approval(account))
  const reply = await wait('signature', () =>
    signer.signTypedData(account, typedDataOf(proposal), { id, chainId, resume }),
  )
  return fromWallet(hash, reply, account, safeVersion)
}

async function collect(engine: Engine, session: Session, activity: Activity, resume: boolean): Promise<void> {
  const proposal = proposalOf(engine, activity.id)
  const { account } = activity.signer
  // The last worker stored it, and died before it could say so.
  if (resume && activity.asDelegate && proposal.delegateSignature?.owner === account) return
  const signature = await signatureOf(session, proposal, activity, resume)
  if (!isCurrent(engine, activity)) return
  if (activity.asDelegate) await addDelegateSignature(engine, proposal.id, signature)
  else await addSignatures(engine, proposal.id, [{ ...signature, shared: false }], { keep: true })
  // Not awaited: the signature is safe in the store, and a slow backend must not hold up the next owner.
  shareSignatures(engine, { id: proposal.id }).catch(carryOn(engine, 'Sharing a signature'))
  await collectParentSignatures(engine).catch(carryOn(engine, "Collecting a parent Safe's signature"))
}

export const collectSignature = (engine: Engine, activity: Activity, resume: boolean): Promise<void> =>
  withWallet(engine, { ...activity.signer, about: activity.id }, (session) =>
    collect(engine, session, activity, resume),
  )

export async function runSigning(engine: Engine, activity: Activity): Promise<void> {
  const { id, signer } = activity
  await finishActivity(engine, activity, async () => {
    const proposal = proposalOf(engine, id)
    const safe = await refreshSafe(engine, safeIdOf(proposal))
    assertStillValid(proposal, safe)
    await assertMaySign(engine, proposal, safe, activity)
    if (!isCurrent(engine, activity)) throw userRejected()
    await withWallet(engine, { ...signer, about: id }, async (session) => {
      await prepareSigner(engine, session, signer.account, { chainId: proposal.chainId, purpose: 'sign' })
      await markWaiting(engine, activity)
      await collect(engine, session, activity, false)
    })
  })
}

export type SignInput = { id: string; signer: SignerRef; asDelegate?: boolean }

export const signProposal = async (engine: Engine, { id, signer, asDelegate }: SignInput): Promise<void> =>
  runSigning(engine, await beginActivity(engine, { id, kind: 'sign', signer, asDelegate, along: [] }))
