import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** A path in the repository, whichever folder the command was run in. An absolute one stays as it is. */
export const fromRoot = (...parts: string[]): string => resolve(root, ...parts)
