import { useRow } from '../state/tables'
import { command } from '../state/worker'

type SentToReview = {
  /** False once it may have been signed, which includes a review that is no longer known. */
  isInHand: boolean
  /** Answered requests are tidied away, so the work has to forget this one. */
  isDiscarded: boolean
  /** Ends a review that is still open, so that it cannot be signed beside a newer one. */
  withdraw(): Promise<void>
}

/** What became of a sheet or a batch that was sent to the review `request`, if to any. */
export function useSentToReview(request: string | undefined): SentToReview {
  const state = useRow('requests', request)?.state
  const isOpen = state?.step === 'review'
  const isDiscarded = state?.step === 'failed' && !state.proposal
  return {
    isInHand: !request || isOpen || isDiscarded,
    isDiscarded,
    async withdraw() {
      if (request && isOpen) await command('rejectRequests', { ids: [request] })
    },
  }
}
