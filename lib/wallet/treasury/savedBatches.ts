// The builder's batches. Their table keeps its stored name, `drafts`.
import type { Removal } from '../../domain/removals'
import type { Row } from '../../domain/tables'
import type { Engine } from '../engine'

export const saveBatch = ({ store }: Engine, batch: Row<'drafts'>): Promise<void> => store.drafts.put(batch)

export const removeBatch = ({ store }: Engine, { id }: { id: string }): Promise<Removal | undefined> =>
  store.commit(async ({ drafts }) => {
    const row = await drafts.recall(id)
    drafts.remove(id)
    return row && { of: 'drafts', row, left: [] }
  })
