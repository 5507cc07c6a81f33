import { mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** One for each chain, since two of them may take turns on one port. */
export function keptProfile(chainId: number): string {
  const folder = resolve('.shards')
  mkdirSync(folder, { recursive: true })
  // A profile holds cookies, which must not reach the project's repository.
  writeFileSync(join(folder, '.gitignore'), '*\n')
  return join(folder, `profile-${chainId}`)
}
