// The heavy packages are optional peers, so that `shards inspect` installs without them.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const packageRoot = fileURLToPath(new URL('..', import.meta.url))

const requireFrom = (folder: string): NodeJS.Require => createRequire(join(folder, 'package.json'))

/** Where a package's file is: beside Shards, or in the project that a global `shards` is run in. */
export function findPeerFile(file: string): string | undefined {
  for (const folder of [packageRoot, process.cwd()]) {
    try {
      return requireFrom(folder).resolve(file)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error
    }
  }
  return undefined
}

export const missingPeer = (what: string, name: string): Error =>
  new Error(`This needs ${what}. Install it with "npm install --save-dev ${name}".`)

export function loadPlaywright(): typeof import('@playwright/test') {
  const path = findPeerFile('@playwright/test')
  if (!path) throw missingPeer('Playwright', '@playwright/test')
  return requireFrom(packageRoot)(path)
}
