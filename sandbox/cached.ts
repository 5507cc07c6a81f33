import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { fromRoot } from './paths'

/** Builds once for each content of `inputs` and the lock file, and keeps the result in .cache. */
export async function cached(
  name: string,
  inputs: string[],
  build: () => Promise<string> | string,
): Promise<string> {
  const hash = createHash('sha256')
  for (const input of ['package-lock.json', ...inputs]) hash.update(readFileSync(fromRoot(input)))
  const path = fromRoot('.cache', `${name}-${hash.digest('hex').slice(0, 16)}`)
  if (!existsSync(path)) {
    mkdirSync(fromRoot('.cache'), { recursive: true })
    // Renamed into place, since several test workers may build the same thing at once.
    const draft = `${path}.${process.pid}.${Math.random()}`
    writeFileSync(draft, await build())
    renameSync(draft, path)
  }
  return readFileSync(path, 'utf8')
}
