import { keccak256, stringToBytes } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { asText, isRecord, parseJson, toJson } from '../../core/json'
import { limits } from '../../core/limits'
import { parse } from '../../core/schemas'
import { durableTables, type Row } from '../../domain/tables'
import { keyOf } from '../../storage/area'
import { formatVersion, upgraded } from '../../storage/migrate'

const format = 'shards-backup'

/** A message may use all the levels that a site has, and a backup puts this many around it. */
const nestingAroundMessage = 8

/** What belongs to one browser is left out, such as wallet connections, a service's quota and the watchdog's state. */
export const backedUp = [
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
  'rosters',
  'keyProofs',
  'abis',
  'descriptors',
] as const

export type BackupTables = { [Name in (typeof backedUp)[number]]: Row<Name>[] }

const checksumOf = (json: string): string => keccak256(stringToBytes(json))

/** `damaged` is for rows that no restore would take. They are in the file so that nothing is lost. */
export function writeBackupFile(tables: BackupTables, damaged: unknown[] = []): string {
  const json = toJson(tables)
  const head = {
    format,
    version: formatVersion,
    checksum: checksumOf(json),
    ...(damaged.length > 0 && { damaged }),
  }
  return `${toJson(head).slice(0, -1)},"tables":${json}}`
}

const rowsSchema = z.array(z.looseObject({ id: z.union([z.string(), z.number()]) }))

/** Checks the whole file, and gives its rows in today's format. */
export function readBackupFile(text: string): BackupTables {
  const file = parseJson(text, limits.nesting + nestingAroundMessage)
  if (!isRecord(file) || file.format !== format)
    throw invalid('This is not a Shards backup. Nothing was changed.')
  const version = Number(asText(file.version))
  if (!Number.isInteger(version) || version < 1)
    throw invalid('This backup is damaged: it names no format version. Nothing was changed.')
  if (version > formatVersion)
    throw invalid(
      `This backup is in format ${toJson(file.version)}, from a newer Shards. Update the extension: nothing was changed.`,
    )
  const { tables } = file
  if (!isRecord(tables) || file.checksum !== checksumOf(toJson(tables)))
    throw invalid('This backup is damaged: its content does not match its checksum. Nothing was changed.')
  const stored = backedUp.flatMap((name) =>
    parse(rowsSchema, tables[name] ?? [], `The backup's ${name}`).map((row) => [keyOf(name, row.id), row]),
  )
  const items = Object.entries(upgraded(Object.fromEntries(stored), version))
  const rowsOf = (name: (typeof backedUp)[number]): unknown[] =>
    parse<unknown[]>(
      z.array(durableTables[name]),
      items.filter(([key]) => key.startsWith(`${name}/`)).map(([, row]) => row),
      `The backup's ${name}`,
    )
  return Object.fromEntries(backedUp.map((name) => [name, rowsOf(name)])) as BackupTables
}
