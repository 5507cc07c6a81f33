import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fromRoot } from './paths'

/** A mode of its own gives it an output folder of its own, apart from the build that the tests load. */
const mode = 'live'

export type BuildResult = { status: 'built' } | { status: 'failed'; output: string }

/**
 * Builds the extension in `project` as it ships, and puts it in `folder`. WXT empties its own output before it
 * builds, so the browser runs from this copy, which a failed build leaves whole.
 */
export async function buildInto(project: string, folder: string): Promise<BuildResult> {
  const child = spawn(process.execPath, [fromRoot('node_modules/wxt/bin/wxt.mjs'), 'build', '--mode', mode], {
    cwd: project,
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const stop = () => child.kill()
  process.on('exit', stop)
  const [output] = await Promise.all([text(child.stderr), once(child, 'close')]).finally(() =>
    process.off('exit', stop),
  )
  if (child.exitCode !== 0) return { status: 'failed', output }
  rmSync(folder, { recursive: true, force: true })
  cpSync(join(project, `.output/chrome-mv3-${mode}`), folder, { recursive: true })
  return { status: 'built' }
}
