import { failure } from '../../core/errors'
import { withDeadline } from '../../core/time'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'

/** Gives nothing for a question that fails or is late. Whoever gets nothing tells the user of the gap. */
export type AskInTime = <T>(ask: () => Promise<T>) => Promise<T | undefined>

/** `gaps` keeps "nothing was found" apart from "nothing could be asked". */
export type Finding<T> = { found: T; gaps: string[] }

/** All its questions share the time. A late answer still reaches the cache, so the next review gets further. */
export function askInTime(engine: Engine, milliseconds: number): AskInTime {
  const end = performance.now() + milliseconds
  const noAnswer = carryOn(
    engine,
    'Checking recipients',
    'node-unreachable',
    'backend-unreachable',
    'rate-limited',
    'over-limit',
  )
  return async (ask) => {
    const left = end - performance.now()
    if (left <= 0) return undefined
    return withDeadline(ask(), left, () => failure('over-limit', 'The answer took too long.')).catch(noAnswer)
  }
}
