import type { Recording } from '../../domain/recordings'
import type { Engine } from '../engine'

/** One that is not stopped, and whose Safe is still there. */
export function activeRecording({ store }: Engine, origin: string | undefined): Recording | undefined {
  const recording = origin === undefined ? undefined : store.recordings.get(origin)
  return recording && !recording.review && store.safes.get(recording.safe) ? recording : undefined
}
