import type { Runtime } from 'webextension-polyfill'
import { type Watch, watchingSchema } from '../protocol/watch'
import type { Scheduler } from '../wallet/schedule/scheduler'

/** Tells the scheduler what one of our own pages is watching, until its port closes. */
export function serveWatches(scheduler: () => Promise<Scheduler>, port: Runtime.Port): void {
  function tell(watches: Watch[]): void {
    scheduler()
      .then(({ watch }) => watch(port, watches))
      .catch(console.error)
  }

  port.onMessage.addListener((message) => {
    const { data } = watchingSchema.safeParse(message)
    if (data) tell(data.watching)
  })
  port.onDisconnect.addListener(() => tell([]))
}
