import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'

export const onPath = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)

const run = (command: string, ...args: string[]) =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2], timeout: 600_000, shell: process.platform === 'win32' })
    .status === 0

export function installPackage(name: string) {
  const asRoot = (...words: string[]) =>
    process.getuid?.() === 0 ? run(words[0], ...words.slice(1)) : run('sudo', ...words)
  if (onPath('apt-get')) return asRoot('apt-get', 'update') && asRoot('apt-get', 'install', '-y', name)
  return onPath('dnf') ? asRoot('dnf', 'install', '-y', name.replace('-esr', '')) : false
}

// Google Chrome is no candidate: since version 137 it ignores --load-extension.
const find = () =>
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
