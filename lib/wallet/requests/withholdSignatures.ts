import { toErrorReport } from '../../core/errors'
import { reject } from '../../domain/follow'
import { messageAwaitedBy, proposalOfRequest, type Request } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import { disconnected } from '../sites/sites'

/**
 * Ends with 4100 the requests for a signature whose asker has lost its access. An answer that is stored goes too,
 * since a page can ask again under the same id. What the owners have signed stays among the Safe's messages.
 */
export function withholdSignatures(edit: Edit, isCutOff: (request: Request) => boolean, at: number): void {
  const error = toErrorReport(disconnected())
  for (const request of edit.requests.all()) {
    const { id, state } = request
    if (state.step === 'failed' || !messageAwaitedBy(request) || !isCutOff(request)) continue
    // This ends the wait for a wallet, and a basket that holds it.
    reject(edit, id, at)
    edit.requests.patch(id, { state: { step: 'failed', error, proposal: proposalOfRequest(request), at } })
  }
}
