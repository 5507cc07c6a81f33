import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { loopbackOnly } from './browser'
import { findChromium } from './findBrowser'

/** Chromium with no debugger attached. A debugger keeps a worker awake, turns prerendering off and slows every load. */
export function launchUnattended(profile: string, extensions: string[], url: string) {
  rmSync(`${profile}/DevToolsActivePort`, { force: true })
  const child = spawn(
    findChromium(),
    [
      ...[
        '--headless',
        '--no-first-run',
        '--password-store=basic',
        '--remote-debugging-port=0',
        '--disable-ipc-flooding-protection',
      ],
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${profile}`,
      `--load-extension=${extensions.map((path) => resolve(path))}`,
      ...loopbackOnly,
      url,
    ],
    { stdio: 'ignore' },
  )
  const exited = once(child, 'exit')
  return {
    /** The URLs of its pages and workers. Listing them attaches to none. */
    async targets(): Promise<string[]> {
      const [port] = readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n')
      return (await (await fetch(`http://127.0.0.1:${port}/json/list`)).json()).map((target) => target.url)
    },
    async close() {
      child.kill()
      await exited
    },
  }
}
