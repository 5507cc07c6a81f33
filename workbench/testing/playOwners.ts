import { type Address, getAddress } from 'viem'
import { isConfirmed, isTransaction, missingOwners, nonceOf, type Proposal } from '../../lib/domain/proposals'
import type { Accepting, Outcome, Shards } from './shards'
import { nextRequest, proposalOf, rowsOf, type Stage, stateOf } from './stage'
import { executeProposal, outcomeOf, signProposal, signRequest } from './steps'

export const openProposals = async (stage: Stage): Promise<Proposal[]> =>
  (await rowsOf(stage, 'proposals'))
    .filter(({ status }) => status.step === 'open')
    .sort((a, b) => a.createdAt - b.createdAt)

/** What the owners do, but for those who are `away`. */
export function playOwners(stage: Stage, away: Set<Address>): Pick<Shards, 'approve' | 'sign' | 'execute'> {
  async function approve(options: Accepting = {}): Promise<Outcome | undefined> {
    const request = await nextRequest(stage)
    if (request.ask.kind !== 'transaction' && request.ask.kind !== 'message')
      return void (await stage.browser.command('approveRequest', { id: request.id, safe: stage.safeId }))
    const state = await stateOf(stage)
    const [first, ...others] = state.owners.filter((owner) => !away.has(owner)).slice(0, state.threshold)
    if (!first) throw new Error('Every owner is away, so nobody can sign.')
    const id = await signRequest(stage, request, first, options)
    for (const owner of others) await signProposal(stage, await proposalOf(stage, id), owner, options)
    const proposal = await proposalOf(stage, id)
    if (isTransaction(proposal) && isConfirmed(proposal, state) && nonceOf(proposal) === state.nonce)
      await executeProposal(stage, proposal, options)
    return outcomeOf(stage, id)
  }

  async function sign(named: Address, options: Accepting = {}): Promise<Outcome> {
    const owner = getAddress(named)
    const state = await stateOf(stage)
    if (!state.owners.includes(owner)) throw new Error(`${owner} is not an owner of the Safe.`)
    if (away.has(owner)) throw new Error(`${owner} is away. Call bringBack first.`)
    const proposal = (await openProposals(stage)).find(
      (each) => !isConfirmed(each, state) && missingOwners(each, state).includes(owner),
    )
    if (proposal) await signProposal(stage, proposal, owner, options)
    return outcomeOf(
      stage,
      proposal?.id ?? (await signRequest(stage, await nextRequest(stage), owner, options)),
    )
  }

  async function execute(options: Accepting = {}): Promise<Outcome> {
    const state = await stateOf(stage)
    const due = (await openProposals(stage)).filter(
      (each) => isTransaction(each) && nonceOf(each) === state.nonce,
    )
    const proposal = due.find((each) => isConfirmed(each, state)) ?? due[0]
    if (!proposal) throw new Error(`No transaction is queued at nonce ${state.nonce}. Sign one first.`)
    await executeProposal(stage, proposal, options)
    return outcomeOf(stage, proposal.id)
  }

  return { approve, sign, execute }
}
