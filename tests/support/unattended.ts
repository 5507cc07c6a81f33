import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { loopbackOnly } from '../../sandbox/browser'
import { findChromium } from '../../sandbox/findBrowser'

/** Chromium with no debugger attached. A debugger keeps a worker awake, turns prerendering off and slows every load. */
export async function launchUnattended(profile: string, extensions: string[], url: string) {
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
      'about:blank',
    ],
    { stdio: 'ignore' },
  )
  const exited = once(child, 'exit')
  async function ask(path: string, method = 'GET') {
    const [port] = readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n')
    return (await fetch(`http://127.0.0.1:${port}/json/${path}`, { method })).json()
  }
  /** The URLs of its pages and workers. Listing them attaches to none. */
  const targets = async (): Promise<string[]> => (await ask('list')).map((target) => target.url)

  // A page that begins to load while the command line's extension takes its declarativeNetRequest permission can hang.
  const hasWorker = async () =>
    (await targets().catch(() => [])).some((each) => each.endsWith('/background.js'))
  for (let tries = 0; tries < 300 && !(await hasWorker()); tries++) await sleep(100)
  await ask(`new?${url}`, 'PUT')
  return {
    targets,
    async close() {
      child.kill()
      await exited
    },
  }
}
