import { reject } from '../../domain/follow'
import { needsWindow } from '../../domain/requests'
import type { Engine } from '../engine'
import { withholdSignatures } from '../requests/withholdSignatures'

/** A transaction that an owner has signed may still be paid, so the site goes on waiting for its outcome. */
export const disconnectSite = ({ store, clock }: Engine, { origin }: { origin: string }): Promise<void> =>
  store.commit((edit) => {
    edit.sites.patch(origin, { safe: undefined })
    withholdSignatures(edit, ({ asker }) => asker.origin === origin, clock.now())
    for (const request of edit.requests.all())
      if (request.asker.origin === origin && request.ask.kind !== 'connect' && needsWindow(request))
        reject(edit, request.id, clock.now())
  })
