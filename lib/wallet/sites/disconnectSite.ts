import { needsWindow } from '../../protocol/requests'
import { rejectRequests } from '../requests/rejectRequests'
import type { Wallet } from '../wallet'

export async function disconnectSite(wallet: Wallet, { origin }: { origin: string }): Promise<void> {
  const { sites, requests } = wallet.store
  await sites.patch(origin, { safe: undefined })
  const open = requests
    .all()
    .filter(
      (request) => request.asker.origin === origin && request.ask.kind !== 'connect' && needsWindow(request),
    )
  await rejectRequests(wallet, { ids: open.map(({ id }) => id) })
}
