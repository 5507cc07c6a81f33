import { needsWindow } from '../../domain/requests'
import type { Engine } from '../engine'
import { rejectRequests } from '../requests/rejectRequests'
import { withholdSignatures } from '../requests/withholdSignatures'

/** A transaction that an owner has signed may still be paid, so the site goes on waiting for its outcome. */
export async function disconnectSite(engine: Engine, { origin }: { origin: string }): Promise<void> {
  const { sites, requests } = engine.store
  await sites.patch(origin, { safe: undefined })
  await withholdSignatures(engine, ({ asker }) => asker.origin === origin)
  const open = requests
    .all()
    .filter(
      (request) => request.asker.origin === origin && request.ask.kind !== 'connect' && needsWindow(request),
    )
  await rejectRequests(engine, { ids: open.map(({ id }) => id) })
}
