import { failure, invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import { insist } from '../../core/time'
import { type Proposal, proposalIdOf } from '../../domain/proposals'
import type { SignerRef } from '../../domain/requests'
import { hashesOf, type Signable } from '../../safe/hashes'
import { safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { advanceRequests } from '../requests/advanceRequests'
import { executeProposals } from './executeProposals'
import { signProposal } from './signProposal'

export function newProposal({ chainId, safe, safeVersion, payload }: Signable): Proposal {
  const { hash } = hashesOf({ chainId, safe, safeVersion, payload })
  return {
    id: proposalIdOf(chainId, hash),
    chainId,
    safe,
    safeVersion,
    payload,
    hash,
    signatures: [],
    status: { step: 'open' },
    origins: [],
    createdAt: Date.now(),
    listed: false,
    held: false,
  }
}

export type ProposeInput = {
  request: string
  /** Exactly what the review showed. */
  signable: Signable
  /** `keep` stores it unsigned, for an owner that is itself a Safe. */
  action: { kind: 'sign' | 'execute'; signer: SignerRef } | { kind: 'keep' }
}

/** Turns a reviewed request into a proposal, and takes the first step on it. Returns the proposal's id. */
export async function propose(
  engine: Engine,
  { request: requestId, signable, action }: ProposeInput,
): Promise<string> {
  const { requests, proposals } = engine.store
  const draft: Proposal = { ...newProposal(signable), isDraft: action.kind !== 'keep' }
  await engine.locks.requests(async () => {
    const request = requests.get(requestId)
    if (request?.state.step !== 'review')
      throw failure('not-possible', 'This request is no longer waiting for review.')
    const { ask } = request
    if (!('safe' in ask) || ask.safe !== safeIdOf(signable))
      throw invalid('This request is for another Safe.')
    const parts =
      ask.kind === 'transaction' ? (ask.combines ?? []).flatMap((id) => requests.get(id) ?? []) : []
    const origins = [request, ...parts]
      .filter(({ asker }) => asker.via !== 'shards')
      .map(({ asker }) => asker.origin)
    const signs = ask.kind === 'transaction' ? ask.signs : undefined
    // The request goes first: one that names a missing proposal returns to review, but an orphan would hold its nonce.
    await requests.patch(requestId, { state: { step: 'signing', proposal: draft.id } })
    try {
      await proposals.change(draft.id, (known = draft) => ({
        ...known,
        signs,
        origins: unique([...known.origins, ...origins]),
      }))
    } catch (error) {
      await insist(() => requests.patch(requestId, { state: { step: 'review' } }))
      throw error
    }
    if (action.kind === 'keep')
      await requests.patch(requestId, { state: { step: 'signed', proposal: draft.id } })
  })
  if (action.kind === 'sign') await signProposal(engine, { id: draft.id, signer: action.signer })
  else if (action.kind === 'execute')
    await executeProposals(engine, { ids: [draft.id], signer: action.signer })
  await advanceRequests(engine)
  return draft.id
}
