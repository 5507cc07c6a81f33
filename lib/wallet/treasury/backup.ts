import { keccak256, stringToHex } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { asText, isRecord, parseJson, toJson } from '../../core/json'
import { parse } from '../../core/schemas'
import { type Proposal, proposalIdOf } from '../../domain/proposals'
import type { Row, TableName } from '../../domain/tables'
import { durableTables } from '../../domain/tables'
import { hashesOf } from '../../safe/hashes'
import { recover } from '../../safe/signatures'
import { formatVersion, upgraded } from '../../storage/migrate'
import type { Table } from '../../storage/store'
import type { Engine } from '../engine'
import { mergeSignatures } from '../proposals/addSignatures'

const format = 'shards-backup'

/** Wallet connections and request counts belong to one browser, and are left out. */
const names = [
  'settings',
  'chains',
  'safes',
  'sites',
  'proposals',
  'transactions',
  'contacts',
  'tokens',
  'apps',
  'bundles',
  'plans',
  'drafts',
] as const

type AnyRow = { id: string | number }

type Merge<T> = { merge(known: T, restored: T): T }['merge']

/** In the other tables, the backup's row takes the place of the one that is here. */
const merges: { [Name in TableName]?: Merge<Row<Name>> } = {
  proposals: (known, restored) => ({
    ...known,
    signatures: mergeSignatures(known.signatures, restored.signatures),
  }),
  contacts: (known, restored) => ({ ...restored, names: { ...known.names, ...restored.names } }),
  safes: (known, { name, notify }) => ({ ...known, name, notify }),
}

const checksumOf = (tables: unknown): string => keccak256(stringToHex(toJson(tables)))

export function exportBackup({ store }: Engine): string {
  const tables = Object.fromEntries(names.map((name) => [name, store[name].all()]))
  return toJson({ format, version: formatVersion, checksum: checksumOf(tables), tables })
}

/** The records that were set aside, as they were stored, for someone to mend by hand. */
export const exportUnreadable = ({ store }: Engine): string => toJson(store.unreadable(), 2)

/** It is reported again when the browser next starts. */
export async function dismissUnreadable({ store }: Engine): Promise<void> {
  await store.problems.patch('storage', { isDismissed: true })
}

async function isGenuine(proposal: Proposal): Promise<boolean> {
  const { hash } = hashesOf(proposal)
  const signers = await Promise.all(proposal.signatures.map(({ data }) => recover(hash, data)))
  return (
    proposal.hash === hash &&
    proposal.id === proposalIdOf(proposal.chainId, hash) &&
    signers.every(({ owner }, index) => owner === proposal.signatures[index]?.owner)
  )
}

/** Checks the whole file, and only then merges it in. Returns the number of records. */
export async function restoreBackup({ store }: Engine, { text }: { text: string }): Promise<number> {
  const file = parseJson(text)
  if (!isRecord(file) || file.format !== format)
    throw invalid('This is not a Shards backup. Nothing was changed.')
  const version = Number(asText(file.version))
  if (!Number.isInteger(version) || version < 1)
    throw invalid('This backup is damaged: it names no format version. Nothing was changed.')
  if (version > formatVersion)
    throw invalid(
      `This backup is in format ${toJson(file.version)}, from a newer Shards. Update the extension: nothing was changed.`,
    )
  if (file.checksum !== checksumOf(file.tables ?? null))
    throw invalid('This backup is damaged: its content does not match its checksum. Nothing was changed.')
  const stored = names.flatMap((name) =>
    parse(z.array(z.unknown()), Object(file.tables)[name] ?? [], `The backup's ${name}`).map((row) => [
      `${name}/${asText(Object(row).id)}`,
      row,
    ]),
  )
  const items = Object.entries(upgraded(Object.fromEntries(stored), version))
  const tables = names.map((name) => ({
    name,
    rows: parse<AnyRow[]>(
      z.array(durableTables[name]),
      items.filter(([key]) => key.startsWith(`${name}/`)).map(([, row]) => row),
      `The backup's ${name}`,
    ),
  }))
  for (const proposal of tables.flatMap(({ name, rows }) =>
    name === 'proposals' ? (rows as Proposal[]) : [],
  ))
    if (!(await isGenuine(proposal).catch(() => false)))
      throw invalid(
        `The backup's proposal ${proposal.hash} does not match its fields or signatures. Nothing was changed.`,
      )

  for (const { name, rows } of tables)
    for (const row of rows)
      await (store[name] as Table<AnyRow>).change(
        row.id,
        (known) => (known && (merges[name] as Merge<AnyRow> | undefined)?.(known, row)) ?? row,
      )
  return tables.reduce((sum, { rows }) => sum + rows.length, 0)
}
