import { toErrorReport } from '../../core/errors'
import { proposalOfRequest, type Request } from '../../protocol/requests'
import { cancelActivity } from '../proposals/activities'
import { disconnected } from '../sites/sites'
import type { Wallet } from '../wallet'
import { messageAwaitedBy } from './deliverSignature'
import { rejectRequests } from './rejectRequests'

/**
 * Ends with 4100 the requests for a signature whose asker has lost its access. An answer that is stored goes too,
 * since a page can ask again under the same id. What the owners have signed stays among the Safe's messages.
 */
export async function withholdSignatures(
  wallet: Wallet,
  isCutOff: (request: Request) => boolean,
): Promise<void> {
  const { requests } = wallet.store
  const error = toErrorReport(disconnected())
  const ended = await wallet.lock('requests', async () => {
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
    if (state.step === 'signing') await cancelActivity(wallet, { id: state.proposal })
  // This ends a basket that holds one of them.
  await rejectRequests(wallet, { ids: ended.map(({ id }) => id) })
}
