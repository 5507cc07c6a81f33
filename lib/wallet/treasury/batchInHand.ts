// The batch that the builder is working on is a draft with no name. Every tab shows the same one.
import { failure } from '../../core/errors'
import type { Row } from '../../domain/tables'
import { type Call, sameCalls } from '../../safe/transactions'
import type { Engine } from '../engine'

/** `seen` is what the change was made to, so that one tab never writes over another's calls. */
export const changeBatch = (
  { store }: Engine,
  { draft, seen }: { draft: Row<'drafts'>; seen: Call[] },
): Promise<void> =>
  store.commit(async ({ drafts }) => {
    const known = await drafts.recall(draft.id)
    if (!sameCalls(known?.calls ?? [], seen))
      throw failure('not-possible', 'The batch was just changed in another tab. Look at it and try again.')
    if (draft.calls.length > 0) drafts.put(draft)
    else drafts.remove(draft.id)
  })

/** Takes a batch back from a discarded review, unless it has gone to another since. */
export const reclaimBatch = (
  { store }: Engine,
  { id, request }: { id: string; request: string },
): Promise<void> =>
  store.commit(async ({ drafts }) => {
    const draft = await store.drafts.find(id)
    if (draft?.request === request) drafts.put({ ...draft, request: undefined })
  })
