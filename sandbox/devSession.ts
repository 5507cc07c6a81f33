import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buildInto } from './liveBuild'
import { reloadExtension } from './reloadExtension'
import { type Session, startSession } from './session'
import { watchSources } from './watchSources'

type Options = { project: string; headless: boolean; appUrl?: string; log(line: string): void }

/**
 * A session whose extension is built and loaded again at each save. WXT's own dev mode does not fit: its styles are
 * inline, which the extension's policy forbids, and it registers content scripts where the worker replaces them.
 */
export async function startDevSession({
  project,
  log,
  ...options
}: Options): Promise<Session & { close(): Promise<void> }> {
  const extension = mkdtempSync(join(tmpdir(), 'shards-dev-'))
  process.on('exit', () => rmSync(extension, { recursive: true, force: true }))
  let session: Session | undefined
  let opened: (session: Session) => void
  let failed: (error: unknown) => void
  const opening = new Promise<Session>((resolve, reject) => {
    opened = resolve
    failed = reject
  })

  async function update(): Promise<void> {
    log('Building…')
    const result = await buildInto(project, extension)
    if (result.status === 'failed') return log(`${result.output}\nThe build failed. Fix it and save again.`)
    if (!session) {
      // The browser opens with the first build that works.
      return startSession({ ...options, extension }).then((started) => {
        session = started
        opened(started)
      }, failed)
    }
    await reloadExtension(session.browser)
    log('Reloaded.')
  }

  const watcher = await watchSources(project, update)
  const started = await opening
  return {
    ...started,
    async close() {
      await watcher.close()
      await started.browser.close()
      started.sandbox.close()
    },
  }
}
