import { toErrorReport } from '../../core/errors'
import { proposalOfRequest, type Request } from '../../domain/requests'
import type { Engine } from '../engine'
import { cancelActivity } from '../proposals/activities'
import { disconnected } from '../sites/sites'
import { messageAwaitedBy } from './deliverSignature'
import { rejectRequests } from './rejectRequests'

/**
 * Ends with 4100 the requests for a signature whose asker has lost its access. An answer that is stored goes too,
 * since a page can ask again under the same id. What the owners have signed stays among the Safe's messages.
 */
export async function withholdSignatures(
  engine: Engine,
  isCutOff: (request: Request) => boolean,
): Promise<void> {
  const { requests } = engine.store
  const error = toErrorReport(disconnected())
  const ended = await engine.locks.requests(async () => {
    const found = requests
      .all()
      .filter((request) => request.state.step !== 'failed' && messageAwaitedBy(request) && isCutOff(request))
    for (const request of found)
      await requests.patch(request.id, {
        state: { step: 'failed', error, proposal: proposalOfRequest(request), at: Date.now() },
      })
    return found
  })
  for (const { state } of ended)
    if (state.step === 'signing') await cancelActivity(engine, { id: state.proposal })
  // This ends a basket that holds one of them.
  await rejectRequests(engine, { ids: ended.map(({ id }) => id) })
}
