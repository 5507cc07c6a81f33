import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'
import { root } from './paths'

export const onPath = (...names: string[]): string | undefined =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)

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

// Google Chrome is no candidate: since version 137 it ignores --load-extension.
const find = (): string | undefined =>
  [
    process.env.SHARDS_CHROMIUM,
    chromium.executablePath(),
    onPath('chromium', 'chromium-browser'),
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ].find((path) => path && existsSync(path))

/** A Chromium that is there, else Playwright's, else the system's package. */
export function findChromium(): string {
  if (!find()) run('npx', 'playwright', 'install', '--no-shell', 'chromium')
  if (!find()) installPackage('chromium')
  const path = find()
  if (!path)
    throw new Error(
      'No Chromium was found, and none could be installed. Install one, or set SHARDS_CHROMIUM to its path.',
    )
  return path
}
