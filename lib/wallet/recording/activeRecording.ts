import type { Recording } from '../../domain/recordings'
import type { Engine } from '../engine'

/** One that is not stopped. */
export function activeRecording({ store }: Engine, origin: string | undefined): Recording | undefined {
  const recording = origin === undefined ? undefined : store.recordings.get(origin)
  return recording && !recording.review ? recording : undefined
}
