import { isIntact } from '../../domain/proposals'
import { nextSharing } from '../../domain/sharing'
import { confirmSignatures } from '../../node/ownerSignatures'
import type { Signable } from '../../safe/hashes'
import type { OwnerSignature } from '../../safe/signatures'
import { type Engine, nodeOf, safeOf } from '../engine'
import { mergeSignatures } from './addSignatures'
import { newProposal } from './propose'

type Source = { from: 'backend' | 'file'; createdAt?: number }

/** Merges in a proposal from outside, with those of its recovered signatures that the Safe would accept. */
export async function receiveProposal(
  engine: Engine,
  signable: Signable,
  recovered: readonly OwnerSignature[],
  { from, createdAt }: Source,
): Promise<{ id: string; accepted: OwnerSignature[] }> {
  const { owners, fallbackHandler } = safeOf(engine, signable).state
  const accepted = await confirmSignatures(
    nodeOf(engine, signable.chainId),
    signable,
    recovered.filter(({ owner }) => owners.includes(owner)),
    fallbackHandler,
  )
  const shared = from === 'backend'
  const draft = newProposal(signable, Math.min(createdAt ?? Number.POSITIVE_INFINITY, engine.clock.now()))
  await engine.store.proposals.change(draft.id, (known = { ...draft, sharing: { step: 'held' } }) => ({
    ...known,
    // These fields give the id, so they mend a stored copy that is damaged.
    ...(isIntact(known) ? {} : { ...signable, hash: draft.hash }),
    sharing: shared ? nextSharing(known.sharing, { name: 'seen-in-backend' }) : known.sharing,
    signatures: mergeSignatures(
      known.signatures,
      accepted.map((signature) => ({ ...signature, shared })),
    ),
  }))
  return { id: draft.id, accepted }
}
