import { invalid } from '../../core/errors'
import { toJson } from '../../core/json'
import { isIntact, type Proposal } from '../../domain/proposals'
import type { TableEdit } from '../../domain/tables'
import { recover } from '../../safe/signatures'
import type { AnyRow } from '../../storage/schemas'
import { assertBookFits } from '../contacts'
import type { Engine } from '../engine'
import { type BackupTables, backedUp, readBackupFile, writeBackupFile } from './backupFile'
import { mergeRestored } from './restoreRules'

async function isGenuine(proposal: Proposal): Promise<boolean> {
  const checks = proposal.signatures.map(({ owner, data }) =>
    recover(proposal.hash, data).then(
      (recovered) => recovered.owner === owner,
      () => false,
    ),
  )
  return isIntact(proposal) && (await Promise.all(checks)).every(Boolean)
}

/** All that is stored, open or archived. */
export async function createBackup({ store }: Engine): Promise<string> {
  // As a commit, so that it is the store at one moment.
  const tables = await store.commit(async () => {
    const listed = await Promise.all(backedUp.map(async (name) => [name, await store[name].list()]))
    return Object.fromEntries(listed) as BackupTables
  })
  const isWhole = await Promise.all(tables.proposals.map(isGenuine))
  return writeBackupFile(
    { ...tables, proposals: tables.proposals.filter((_, index) => isWhole[index]) },
    tables.proposals.filter((_, index) => !isWhole[index]),
  )
}

/** @deprecated Use `createBackup`. This cannot wait for an archive, so it is whole only for a store that has none. */
export const exportBackup = ({ store }: Engine): string =>
  writeBackupFile(Object.fromEntries(backedUp.map((name) => [name, store[name].all()])) as BackupTables)

/** The records that were set aside, as they were stored, for someone to mend by hand. */
export const exportUnreadable = ({ store }: Engine): string => toJson(store.unreadable(), 2)

/** It is reported again when the browser next starts. */
export async function dismissUnreadable({ store }: Engine): Promise<void> {
  await store.problems.patch('storage', { isDismissed: true })
}

/** Checks the whole file, and then merges all of it in or none. Returns the number of records. */
export async function restoreBackup({ store }: Engine, { text }: { text: string }): Promise<number> {
  const tables = readBackupFile(text)
  for (const proposal of tables.proposals)
    if (!(await isGenuine(proposal)))
      throw invalid(
        `The backup's proposal ${proposal.hash} does not match its fields or signatures. Nothing was changed.`,
      )

  await store.commit(async (edit) => {
    const books = await store.contacts.list()
    for (const name of backedUp)
      for (const row of tables[name]) {
        if (name === 'proposals' && edit.discards.get(row.id) && !edit.proposals.get(row.id)) continue
        const table = edit[name] as TableEdit<AnyRow>
        table.put(mergeRestored(name, row, await table.recall(row.id)))
      }
    const ids = new Set([...books, ...tables.contacts].map(({ id }) => id))
    const merged = await Promise.all(Array.from(ids, (id) => edit.contacts.recall(id)))
    assertBookFits(
      merged.flatMap((book) => book ?? []),
      books,
      tables.contacts,
    )
  })
  return backedUp.reduce((sum, name) => sum + tables[name].length, 0)
}
