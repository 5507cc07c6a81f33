// What a Safe's owners that are Safes themselves have under way for one of its proposals.
import { bareHashesIn, type Content } from '../safe/children'
import { questionForOwner } from '../safe/contractOwners'
import type { Signable } from '../safe/hashes'
import { digestOf } from '../safe/messages'
import type { SafeState } from '../safe/state'
import { isIntact, isPending, type Proposal } from './proposals'
import { isCommitted } from './provisional'
import { isListed } from './sharing'

type Hashed = Signable & Pick<Proposal, 'hash'>

/** Whether `parent` is that Safe's approval of `child` on the chain, or its signature for it. `state` is the child's. */
export function signsFor(parent: Content, child: Hashed, state: SafeState): boolean {
  const { safe, payload } = parent
  if (!state.owners.includes(safe)) return false
  if (payload.kind === 'message')
    return digestOf(payload.message) === digestOf(questionForOwner(child, state.fallbackHandler).message)
  return bareHashesIn(parent).some(
    (bare) => bare.hash === child.hash && bare.safe === child.safe && bare.owner === safe,
  )
}

/** An executed approval counts too, since the child learns of it only when it is next read. */
const stands = (proposal: Proposal): boolean =>
  proposal.status.step === 'executed' || (isPending(proposal) && proposal.sharing.step !== 'withdrawn')

export const parentProposalsOf = (
  proposals: readonly Proposal[],
  child: Hashed,
  state: SafeState,
): Proposal[] =>
  proposals.filter(
    (each) =>
      each.chainId === child.chainId &&
      state.owners.includes(each.safe) &&
      stands(each) &&
      isIntact(each) &&
      signsFor(each, child, state),
  )

const isSignedOrListed = (proposal: Proposal): boolean => isCommitted(proposal) || isListed(proposal.sharing)

/** A parent's owner has signed for it, so it may run although it has no signature of its own. */
export const isBackedByParent = (
  proposals: readonly Proposal[],
  child: Proposal,
  state: SafeState | undefined,
): boolean =>
  state !== undefined && isIntact(child) && parentProposalsOf(proposals, child, state).some(isSignedOrListed)

/** A site takes a proposal's hash to mean that it is on its way, which is false until someone has signed something. */
export const isBegun = (
  proposals: readonly Proposal[],
  proposal: Proposal,
  state: SafeState | undefined,
): boolean => isSignedOrListed(proposal) || isBackedByParent(proposals, proposal, state)
