import { useRoute } from 'wouter'
import type { AddedSafe } from '../../domain/safes'
import { safeIdOf } from '../../safe/state'
import { useStoredRow } from '../state/stored'
import { useRow } from '../state/tables'

/** The Safe of the proposal or request in the route. Another beside it could make a real review pass for a rehearsal. */
export function useReviewedSafe(): AddedSafe | undefined {
  const [, ofProposal] = useRoute('/proposals/:id')
  const [, ofRequest] = useRoute('/requests/:id')
  const { row: proposal } = useStoredRow('proposals', ofProposal?.id)
  const ask = useRow('requests', ofRequest ? decodeURIComponent(ofRequest.id) : undefined)?.ask
  return useRow('safes', ask && 'safe' in ask ? ask.safe : proposal && safeIdOf(proposal))
}
