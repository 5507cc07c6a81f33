import type { Address } from 'viem'
import { failure, invalid } from '../../lib/core/errors'
import type { Review } from '../../lib/domain/review/review'
import type { SharedProposal } from '../../lib/formats/proposal'
import { ranked } from '../../lib/safe/risks'
import { caution, type Risk } from '../../lib/safe/risks/risk'
import type { SafeState } from '../../lib/safe/state'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import type { Sources } from '../../lib/wallet/review/sources'
import { subjectOf } from './sourcesFor'

export const withRisks = (review: Review, risks: Risk[]): Review => ({
  ...review,
  risks: ranked([...review.risks, ...risks]),
})

/** Nothing with no node. A node that finds no Safe there refuses the file, as the extension does. */
export async function confirmedState(sources: Sources, safe: Address): Promise<SafeState | undefined> {
  const { state, problem } = await sources.stateOf(safe)
  if (problem) throw invalid(`The node finds no Safe at ${safe}. ${problem}`)
  return state
}

export async function reviewProposal(sources: Sources, proposal: SharedProposal): Promise<Review> {
  const { safe, safeVersion, payload } = proposal
  const state = await confirmedState(sources, safe)
  if (state && state.version !== safeVersion)
    throw failure(
      'not-possible',
      `This proposal was made for Safe ${safeVersion}, but the Safe is ${state.version}.`,
    )
  const review = await reviewWith(sources, subjectOf(proposal))
  if (!state || payload.kind === 'message' || payload.transaction.nonce >= state.nonce) return review
  const why = `The Safe is at nonce ${state.nonce}, so this was executed or replaced. It was not simulated.`
  return withRisks(review, [
    caution('nonce-used', `Its nonce, ${payload.transaction.nonce}, has been used`, why),
  ])
}
