import { belongsTo, isPending, isTransaction, recommendedNonce } from '../../domain/proposals'
import type { Review } from '../../domain/review/review'
import { type AddedSafe, domainOf } from '../../domain/safes'
import type { Simulation } from '../../safe/effects'
import { batch, type Call, sameCalls, toTransaction } from '../../safe/transactions'
import type { Engine } from '../engine'
import { activeRecording } from '../recording/activeRecording'
import { reviewSignable } from '../review/reviewSignable'

/** `verdict` is absent where a simulation could only mislead. */
export type Explanation = Pick<Review, 'headline' | 'calls'> & {
  verdict?: { outcome: Simulation['outcome']; reason?: string }
}

/** What a site asked the Safe to send at the time `at`. `isAnswered` says that it was given a hash. */
export type SentCalls = { safe: AddedSafe; origin: string; calls: Call[]; at: number; isAnswered: boolean }

/** A site's calls in the review's words, with what would come of them now. */
export async function explainCalls(
  engine: Engine,
  { safe, origin, calls, at, isAnswered }: SentCalls,
): Promise<Explanation> {
  const proposals = engine.store.proposals.all()
  const whole = batch(calls, safe.state.libraries)
  // Once it is proposed it has a nonce of its own. At the next one it would run on top of itself.
  const proposal = proposals
    .filter(isTransaction)
    .find(
      (each) =>
        belongsTo(each, safe) &&
        each.origins.includes(origin) &&
        (each.createdAt >= at || (isAnswered && isPending(each))) &&
        sameCalls([each.payload.transaction], [whole]),
    )
  const isToCome = proposal ? isPending(proposal) : !isAnswered && !activeRecording(engine, origin)
  const transaction = proposal?.payload.transaction ?? toTransaction(whole, recommendedNonce(proposals, safe))
  const review = await reviewSignable(engine, {
    signable: { ...domainOf(safe), payload: { kind: 'transaction', transaction } },
    depth: isToCome ? 'checks' : 'words',
  })
  const { headline, simulation } = review
  const verdict = simulation && {
    outcome: simulation.outcome,
    reason: 'reason' in simulation ? simulation.reason : undefined,
  }
  return { headline, calls: review.calls, verdict }
}
