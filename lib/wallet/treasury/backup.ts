import { keccak256, stringToHex } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { isRecord, parseJson, toJson } from '../../core/json'
import { parse } from '../../core/schemas'
import { type Proposal, proposalIdOf } from '../../protocol/proposals'
import { durableTables } from '../../protocol/tables'
import { hashesOf } from '../../safe/hashes'
import { recover } from '../../safe/signatures'
import { formatVersion } from '../../storage/migrate'
import type { Table } from '../../storage/store'
import { mergeSignatures } from '../proposals/addSignatures'
import type { Wallet } from '../wallet'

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

const checksumOf = (tables: unknown): string => keccak256(stringToHex(toJson(tables)))

export function exportBackup({ store }: Wallet): string {
  const tables = Object.fromEntries(names.map((name) => [name, store[name].all()]))
  return toJson({ format, version: formatVersion, checksum: checksumOf(tables), tables })
}

async function assertGenuine(proposal: Proposal): Promise<void> {
  const { hash } = hashesOf(proposal)
  const signers = await Promise.all(proposal.signatures.map(({ data }) => recover(hash, data)))
  if (
    proposal.hash !== hash ||
    proposal.id !== proposalIdOf(proposal.chainId, hash) ||
    signers.some(({ owner }, index) => owner !== proposal.signatures[index]?.owner)
  )
    throw invalid(
      `The backup's proposal ${proposal.hash} does not match its fields or signatures. Nothing was changed.`,
    )
}

/** Checks the whole file, and only then merges it in. Returns the number of records. */
export async function restoreBackup({ store }: Wallet, { text }: { text: string }): Promise<number> {
  const file = parseJson(text)
  if (!isRecord(file) || file.format !== format)
    throw invalid('This is not a Shards backup. Nothing was changed.')
  if (file.version !== formatVersion)
    throw invalid(
      `This backup is in format ${toJson(file.version)}, from a newer Shards. Update the extension: nothing was changed.`,
    )
  if (file.checksum !== checksumOf(file.tables ?? null))
    throw invalid('This backup is damaged: its content does not match its checksum. Nothing was changed.')
  const tables = names.map((name) => ({
    name,
    rows: parse<AnyRow[]>(
      z.array(durableTables[name]),
      Object(file.tables)[name] ?? [],
      `The backup's ${name}`,
    ),
  }))
  for (const { name, rows } of tables)
    if (name === 'proposals') for (const row of rows) await assertGenuine(row as Proposal)

  const merged = (name: string, known: AnyRow, row: AnyRow): AnyRow => {
    if (name === 'proposals')
      return Object.assign(
        { ...known },
        { signatures: mergeSignatures((known as Proposal).signatures, (row as Proposal).signatures) },
      )
    if (name === 'contacts')
      return Object.assign({ ...row }, { names: { ...Object(known).names, ...Object(row).names } })
    return name === 'safes'
      ? Object.assign({ ...known }, { name: Object(row).name, notify: Object(row).notify })
      : row
  }
  for (const { name, rows } of tables)
    for (const row of rows)
      await (store[name] as Table<AnyRow>).change(row.id, (known) => (known ? merged(name, known, row) : row))
  return tables.reduce((sum, { rows }) => sum + rows.length, 0)
}
