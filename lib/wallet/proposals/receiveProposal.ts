import type { Address } from 'viem'
import { type Carried, withChildren } from '../../domain/children'
import {
  type Memo,
  mayBeSignedBy,
  withMemos,
  withMethods,
  withProposer,
  withSite,
} from '../../domain/context'
import { withNote } from '../../domain/notes'
import { isIntact, isTransaction, type Proposal } from '../../domain/proposals'
import { nextSharing } from '../../domain/sharing'
import { confirmSignatures } from '../../node/ownerSignatures'
import type { Child } from '../../safe/children'
import type { Signable } from '../../safe/hashes'
import type { Message } from '../../safe/messages'
import type { Method } from '../../safe/methods'
import type { OwnerSignature } from '../../safe/signatures'
import type { SafeState } from '../../safe/state'
import { type Engine, nodeOf, safeOf } from '../engine'
import { mergeSignatures } from './addSignatures'
import { childrenInFile, childrenOnServer } from './carryChildren'
import { newProposal } from './propose'

type Source = {
  from: 'backend' | 'file'
  createdAt?: number
  warnings?: string[]
  site?: string
  note?: string
  proposer?: Address
  delegate?: Address
  signs?: Message
  methods?: Method[]
  memos?: Memo[]
  children?: Child[]
}

/** Those of the recovered signatures that the Safe would accept. */
export function acceptedOf(
  engine: Engine,
  signable: Signable,
  { owners, fallbackHandler }: SafeState,
  recovered: readonly OwnerSignature[],
): Promise<OwnerSignature[]> {
  const fromOwners = recovered.filter(({ owner }) => owners.includes(owner))
  return confirmSignatures(nodeOf(engine, signable.chainId), signable, fromOwners, fallbackHandler)
}

function withTold(known: Proposal['context'], signable: Signable, told: Source): Proposal['context'] {
  const { from: source, site, note, proposer, delegate, methods, memos } = told
  let context = site ? withSite(known, { origin: site, source }) : known
  context = withNote(context, note, source)
  context = delegate && source === 'backend' ? { delegate, ...context } : withProposer(context, proposer)
  context = withMemos(context, signable, memos)
  return withMethods(context, signable.payload, methods)
}

/** A server's are fetched before a new proposal is stored, so that nothing takes it for a bare hash meanwhile. */
async function childrenOf(
  engine: Engine,
  proposal: Proposal,
  { from, children }: Source,
): Promise<Carried[]> {
  if (from === 'file') return children ? childrenInFile(proposal, children) : []
  const isNew = isTransaction(proposal) && !engine.store.proposals.get(proposal.id)
  return isNew ? childrenOnServer(engine, proposal) : []
}

/** Merges in a proposal from outside, with the signatures that the Safe would accept. `warnings` stay with a new one. */
export async function receiveProposal(
  engine: Engine,
  signable: Signable,
  recovered: readonly OwnerSignature[],
  told: Source,
): Promise<{ id: string; accepted: OwnerSignature[] }> {
  const { from, createdAt, warnings = [], signs } = told
  const accepted = await acceptedOf(engine, signable, safeOf(engine, signable).state, recovered)
  const context = warnings.length > 0 ? { warnings } : {}
  const shared = from === 'backend'
  const draft = newProposal(signable, Math.min(createdAt ?? Number.POSITIVE_INFINITY, engine.clock.now()))
  const children = await childrenOf(engine, draft, told)
  await engine.store.proposals.change(
    draft.id,
    (known = { ...draft, context, sharing: { step: 'held' } }) => ({
      ...known,
      // These fields give the id, so they mend a stored copy that is damaged.
      ...(isIntact(known) ? {} : { ...signable, hash: draft.hash }),
      ...(signs && !known.signs && mayBeSignedBy(signable.payload, signs) ? { signs } : {}),
      context: withChildren(withTold(known.context, signable, told), children),
      sharing: shared ? nextSharing(known.sharing, { name: 'seen-in-backend' }) : known.sharing,
      signatures: mergeSignatures(
        known.signatures,
        accepted.map((signature) => ({ ...signature, shared })),
      ),
    }),
  )
  return { id: draft.id, accepted }
}
