// A service worker has no `import()`. So `scripts/splitWorker.ts` packs Chromium's worker into two scripts of CommonJS chunks,
// and this evaluates each chunk when it is first used.
import { type ChunkExports, workerScope } from './events'

declare function importScripts(...paths: string[]): void

/** Chromium sends a waking worker its scripts in the order of their names, so the later one has to sort last. */
export const [firstScript, laterScript] = ['worker.js', 'worker.later.js']
/** Begins the name of a chunk that is to be loaded only when it is used. */
export const laterMark = 'later:'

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
  if (name.startsWith(laterMark)) return deferred(name.slice(laterMark.length))
  return evaluated.get(name) ?? evaluate(name)
}

export const loadWorker = (): void => void requireChunk(`./${firstScript}`)

/** A service worker may later import only what it has imported while it was installed. */
export const installWorker = (): void => importScripts(firstScript, laterScript)
