import { spawnSync } from 'node:child_process'
import { installedChromium, onPath } from '../workbench/browser/findChromium'
import { root } from './paths'

const run = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    timeout: 600_000,
    shell: process.platform === 'win32',
  }).status === 0

export function installPackage(name: string): boolean {
  const asRoot = (command: string, ...args: string[]) =>
    process.getuid?.() === 0 ? run(command, ...args) : run('sudo', command, ...args)
  if (onPath('apt-get')) return asRoot('apt-get', 'update') && asRoot('apt-get', 'install', '-y', name)
  return onPath('dnf') ? asRoot('dnf', 'install', '-y', name.replace('-esr', '')) : false
}

/** A Chromium that is there, else Playwright's, else the system's package. */
export function findChromium(): string {
  if (!installedChromium()) run('npx', 'playwright', 'install', '--no-shell', 'chromium')
  if (!installedChromium()) installPackage('chromium')
  const path = installedChromium()
  if (!path)
    throw new Error(
      'No Chromium was found, and none could be installed. Install one, or set SHARDS_CHROMIUM to its path.',
    )
  return path
}
