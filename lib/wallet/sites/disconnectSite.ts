import { needsWindow } from '../../protocol/requests'
import { rejectRequests } from '../requests/rejectRequests'
import { withholdSignatures } from '../requests/withholdSignatures'
import type { Wallet } from '../wallet'

/** A transaction that an owner has signed may still be paid, so the site goes on waiting for its outcome. */
export async function disconnectSite(wallet: Wallet, { origin }: { origin: string }): Promise<void> {
  const { sites, requests } = wallet.store
  await sites.patch(origin, { safe: undefined })
  await withholdSignatures(wallet, ({ asker }) => asker.origin === origin)
  const open = requests
    .all()
    .filter(
      (request) => request.asker.origin === origin && request.ask.kind !== 'connect' && needsWindow(request),
    )
  await rejectRequests(wallet, { ids: open.map(({ id }) => id) })
}
