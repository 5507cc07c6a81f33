// A service worker has no `import()`. So `scripts/splitWorker.ts` packs Chromium's worker into two scripts of CommonJS chunks,
// and this evaluates each chunk when it is first used.
import { type ChunkExports, workerScope } from './events'

declare function importScripts(...paths: string[]): void

const [firstScript, laterScript] = ['/worker.js', '/worker-later.js']
const evaluated = new Map<string, ChunkExports>()
let depth = 0

function evaluate(name: string): ChunkExports {
  if (!workerScope.workerChunks?.[name]) importScripts(workerScope.workerChunks ? laterScript : firstScript)
  const exports = {}
  evaluated.set(name, exports)
  depth++
  try {
    workerScope.workerChunks?.[name]?.(requireChunk, exports)
  } finally {
    depth--
  }
  return exports
}

/** Stands for a chunk's exports, and loads the chunk only when one of them is read. */
const deferred = (name: string): ChunkExports =>
  new Proxy(
    {},
    {
      get(_, key) {
        // The later code needs all of the first.
        if (depth > 0)
          throw new Error(`${name} is used as the worker starts. List it in scripts/neededLater.ts.`)
        return requireChunk(name)[key]
      },
    },
  )

function requireChunk(name: string): ChunkExports {
  if (name.startsWith('later:')) return deferred(name.slice('later:'.length))
  return evaluated.get(name) ?? evaluate(name)
}

export const loadWorker = (): void => void requireChunk('./worker.js')

/** A service worker may later import only what it has imported while it was installed. */
export const installWorker = (): void => importScripts(firstScript, laterScript)
