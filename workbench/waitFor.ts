import { second } from '../lib/core/constants'
import { sleep } from '../lib/core/time'

const patience = 15 * second

/** The first thing that `look` finds. `complaint` is the error's text if it finds nothing in time. */
export async function waitFor<T>(look: () => Promise<T | undefined>, complaint: string): Promise<T> {
  for (const start = performance.now(); performance.now() - start < patience; await sleep(50)) {
    const found = await look()
    if (found !== undefined) return found
  }
  throw new Error(`After ${patience / second} seconds, ${complaint}`)
}
