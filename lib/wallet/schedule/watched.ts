// The jobs for what the screens show.
import { minute, pollingInterval } from '../../core/constants'
import type { Watch } from '../../protocol/watch'
import type { Engine } from '../engine'
import { pollChain, pollQueue, pollSafes } from '../safes/pollSafe'
import { refreshWallet, silentWallets } from '../signers/connections'
import type { Duty, Job } from './job'
import { safeJobs } from './safeJobs'

function jobsFor(engine: Engine, watch: Watch): Job[] {
  switch (watch.kind) {
    case 'safe': {
      const { id, safe, every } = watch
      if (!engine.store.safes.get(safe)) return []
      // A page that opens reads at once, and from a backend whose share for polling is used up too.
      const open = (): Promise<unknown> =>
        Promise.all([pollChain(engine, safe), pollQueue(engine, safe, { isPolling: false })])
      return [
        { name: 'Opening a Safe', about: `${safe} ${id}`, run: open },
        ...safeJobs(engine, safe, { every, delay: every }),
      ]
    }
    case 'safes':
      return [
        { name: 'Reading every Safe', every: minute, run: () => pollSafes(engine, engine.store.safes.all()) },
      ]
    case 'wallets':
      return silentWallets(engine).map((connection) => ({
        name: "Reading a wallet's accounts",
        about: connection.id,
        every: pollingInterval,
        run: () => refreshWallet(engine, connection),
      }))
  }
}

export const watchedJobs: Duty = (engine, watches) => watches.flatMap((watch) => jobsFor(engine, watch))
