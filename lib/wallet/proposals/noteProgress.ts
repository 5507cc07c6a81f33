import { type ProgressEvent, progress } from '../../domain/progress'
import type { Engine } from '../engine'

/** For what a wallet or the chain has done, which stands even while storage refuses it. */
export const noteProgress = (
  { store }: Engine,
  ids: readonly string[],
  event: ProgressEvent,
): Promise<void> => store.commit((edit) => progress(edit, ids, event), { keep: true })
