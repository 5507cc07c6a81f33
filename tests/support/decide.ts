import type { ProposeInput } from '../../lib/wallet/proposals/propose'
import { draftRequest } from '../../lib/wallet/requests/draftRequest'
import { proposeReviewed } from '../../lib/wallet/review/gate'

/** Presses one of the review's buttons for the request that waits, through the gate. Returns the proposal's id. */
export async function decide(world, action: ProposeInput['action'], note?: string) {
  const { id: request } = await world.nextRequest()
  const { signable } = draftRequest(world.engine, { request, choices: {} })
  return proposeReviewed(world.engine, { request, signable, note, action })
}
