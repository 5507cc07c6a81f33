import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createServer } from 'vite'

const sources = ['assets', 'entrypoints', 'lib', 'scripts', 'wxt.config.ts']

/** An editor's "save all" is several writes. */
const settleTime = 100

/** Runs `task` now, and after each save of the extension's sources. Saves during a run lead to one more run, after it. */
export async function watchSources(
  project: string,
  task: () => Promise<void>,
): Promise<{ close(): Promise<void> }> {
  const paths = sources.map((source) => join(project, source))
  // Vite serves nothing here: it is wanted for its watcher, which knows how editors save on each system.
  const vite = await createServer({
    root: join(project, 'entrypoints'),
    configFile: false,
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false },
  })
  let running = Promise.resolve()
  let isQueued = false
  function schedule(): void {
    if (isQueued) return
    isQueued = true
    running = running
      .then(async () => {
        await sleep(settleTime)
        isQueued = false
        await task()
      })
      .catch(console.error)
  }
  vite.watcher.add(paths).on('all', schedule)
  schedule()
  return vite
}
