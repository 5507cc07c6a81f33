// The owners' steps, by the commands that the review screen sends. So each passes the same checks.
import type { Address } from 'viem'
import type { Draft } from '../../lib/domain/drafting'
import {
  countedSignatures,
  isConfirmed,
  isTransaction,
  type Proposal,
  proposalIdOf,
} from '../../lib/domain/proposals'
import { rehearsalConnectionId, rehearsalSender } from '../../lib/domain/rehearsal'
import type { Request, SignerRef } from '../../lib/domain/requests'
import type { Review } from '../../lib/domain/review/review'
import type { Signable } from '../../lib/safe/hashes'
import type { Acceptance } from '../../lib/wallet/review/gate'
import { waitFor } from '../waitFor'
import type { Accepting, Outcome } from './shards'
import { proposalOf, type Stage, stateOf } from './stage'

const signerAs = ({ network }: Stage, account: Address): SignerRef => ({
  connection: rehearsalConnectionId(network.chain.id),
  account,
})

export async function draftOf(stage: Stage, { id: request, ask }: Request): Promise<Draft> {
  if (ask.kind !== 'transaction' && ask.kind !== 'message')
    throw new Error(
      `The request that waits is to ${ask.kind}, and has nothing to sign. Approve or reject it.`,
    )
  const { command } = stage.browser
  await stateOf(stage)
  const facts = await command('readDraftFacts', { request })
  return (await command('draftRequest', { request, choices: {}, facts })) as Draft
}

export const reviewOf = ({ browser }: Stage, signable: Signable, request?: string): Promise<Review> =>
  browser.command('reviewSignable', { signable, request, depth: 'checks' }) as Promise<Review>

function acceptanceOf({ risks }: Review, proposal: string, { accept = [] }: Accepting): Acceptance[] {
  const graves = risks.filter(({ level }) => level === 'grave')
  const open = graves.filter(({ code }) => !accept.includes(code))
  if (open.length > 0)
    throw new Error(
      `The review warns: ${open.map(({ title }) => title).join('; ')}. To go on, pass { accept: ${JSON.stringify(graves.map(({ code }) => code))} }.`,
    )
  return graves.map(({ code, subject }) => ({ proposal, code, subject }))
}

/** Makes a request a proposal with its first signature. Returns the proposal's id. */
export async function signRequest(
  stage: Stage,
  request: Request,
  owner: Address,
  options: Accepting,
): Promise<string> {
  const { signable, hash, obstacle } = await draftOf(stage, request)
  if (obstacle) throw new Error(obstacle)
  const id = proposalIdOf(signable.chainId, hash)
  const accepted = acceptanceOf(await reviewOf(stage, signable, request.id), id, options)
  const action = { kind: 'sign', signer: signerAs(stage, owner) }
  await stage.browser.command('propose', { request: request.id, signable, accepted, action })
  return id
}

export async function signProposal(
  stage: Stage,
  proposal: Proposal,
  owner: Address,
  options: Accepting,
): Promise<void> {
  const accepted = acceptanceOf(await reviewOf(stage, proposal), proposal.id, options)
  await stage.browser.command('signProposal', { id: proposal.id, signer: signerAs(stage, owner), accepted })
}

/** Sent by an account that is no owner, so that only the signatures count. */
export async function executeProposal(stage: Stage, proposal: Proposal, options: Accepting): Promise<void> {
  const { id } = proposal
  const review = await reviewOf(stage, proposal)
  const accepted = acceptanceOf(review, id, options)
  await stage.browser
    .command('executeProposals', {
      ids: [id],
      signer: signerAs(stage, rehearsalSender),
      accepted,
    })
    .catch((cause: unknown) => {
      // A Safe hides why its call failed, and a test has no review on screen to say it.
      const foreseen = review.risks.find(({ code }) => code === 'would-fail')
      throw foreseen ? new Error(`${foreseen.title} It stays in the queue.`, { cause }) : cause
    })
  await waitFor(async () => {
    await stateOf(stage)
    const { status } = await proposalOf(stage, id)
    if (status.step === 'open') throw new Error(status.setback ?? 'The transaction was not executed.')
    return 'block' in status || undefined
  }, 'the node has not mined the transaction.')
}

export async function outcomeOf(stage: Stage, id: string): Promise<Outcome> {
  const state = await stateOf(stage)
  const proposal = await proposalOf(stage, id)
  const { status, hash: safeHash } = proposal
  if (status.step === 'executed' || status.step === 'failed')
    return {
      status: status.step,
      safeHash,
      signers: proposal.signatures.map(({ owner }) => owner),
      transactionHash: status.hash,
    }
  const isSigned = !isTransaction(proposal) && isConfirmed(proposal, state)
  return {
    status: isSigned ? 'signed' : 'waiting',
    safeHash,
    signers: countedSignatures(proposal, state).map(({ owner }) => owner),
  }
}
