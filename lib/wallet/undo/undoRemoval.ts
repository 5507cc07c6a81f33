import { failure } from '../../core/errors'
import type { Removal, RemovalOf } from '../../domain/removals'
import type { Edit, TableEdit } from '../../domain/tables'
import { sameCalls } from '../../safe/transactions'
import { assertBookFits } from '../contacts'
import { chainsOf, type Engine } from '../engine'
import { restorePlan } from './restorePlan'
import { restoreSafe } from './restoreSafe'

async function restoreRow<T extends { id: string | number }>(table: TableEdit<T>, row: T): Promise<void> {
  if (await table.recall(row.id))
    throw failure('not-possible', 'It was added again since, and the newer one stays.')
  table.put(row)
}

async function restoreChain(engine: Engine, edit: Edit, { row }: RemovalOf<'chains'>): Promise<void> {
  const clash = chainsOf(engine).find(({ id, shortName }) => id !== row.id && shortName === row.shortName)
  if (clash) throw failure('not-possible', `${clash.name} now has the prefix "${row.shortName}".`)
  await restoreRow(edit.chains, row)
}

async function restoreDraft({ drafts }: Edit, { row, left }: RemovalOf<'drafts'>): Promise<void> {
  const known = await drafts.recall(row.id)
  // It may have been signed there, and would then be back in hand to be paid twice.
  if (known?.request) throw failure('not-possible', 'The batch has gone to a review since.')
  if (!sameCalls(known?.calls ?? [], left))
    throw failure(
      'not-possible',
      `The ${row.name ? 'draft' : 'batch'} has changed since, and stays as it is now.`,
    )
  drafts.put(row)
}

async function restoreContact({ store }: Engine, edit: Edit, { row }: RemovalOf<'contacts'>): Promise<void> {
  const books = await store.contacts.list()
  const names = books.find(({ id }) => id === row.chainId)?.names
  if (names?.[row.address])
    throw failure('not-possible', 'The address was named again since, and keeps its newer name.')
  const book = { id: row.chainId, names: { ...names, [row.address]: row.name } }
  assertBookFits([...books.filter(({ id }) => id !== book.id), book], books)
  edit.contacts.put(book)
}

/** Puts back what a removal took, all or nothing. It refuses rather than write over anything newer. */
export const undoRemoval = (engine: Engine, removal: Removal): Promise<void> =>
  engine.store.commit((edit) => {
    switch (removal.of) {
      case 'apps':
        return restoreRow(edit.apps, removal.row)
      case 'abis':
        return restoreRow(edit.abis, removal.row)
      case 'descriptors':
        return restoreRow(edit.descriptors, removal.row)
      case 'rosters':
        return restoreRow(edit.rosters, removal.row)
      case 'chains':
        return restoreChain(engine, edit, removal)
      case 'drafts':
        return restoreDraft(edit, removal)
      case 'contacts':
        return restoreContact(engine, edit, removal)
      case 'plans':
        return restorePlan(engine, edit, removal)
      case 'safes':
        return restoreSafe(engine, edit, removal)
    }
  })
