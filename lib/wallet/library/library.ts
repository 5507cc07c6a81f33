// The team's ABIs and ERC-7730 descriptors, and the file in which they are passed round.
import { type Address, keccak256, stringToBytes } from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../../core/errors'
import { asRecord, isRecord, parseJson, toJson } from '../../core/json'
import { unique, uniqueBy } from '../../core/lists'
import { address, chainId, parse } from '../../core/schemas'
import { abiIdOf } from '../../domain/library'
import type { Removal } from '../../domain/removals'
import type { Edit, Row } from '../../domain/tables'
import { acceptText } from '../../formats/input'
import { bindingsOf, type Descriptor, ownerOf } from '../../safe/descriptors/descriptor'
import { readWholeAbi } from '../../safe/foreignCalls'
import type { Table } from '../../storage/store'
import type { Engine } from '../engine'
import type { Contract } from './verifiedAbis'

const format = 'shards-library'
/** Characters of JSON in one entry. */
const longestEntry = 500_000

function assertFits(json: string, what: string): void {
  if (json.length > longestEntry)
    throw invalid(`${what} is longer than the limit of ${longestEntry.toLocaleString('en-US')} characters.`)
}

function abiRow(contract: Contract, given: unknown): Row<'abis'> {
  const abi = readWholeAbi(given)
  if (abi.length === 0) throw invalid('This ABI has no function, event or error.')
  assertFits(toJson(abi), 'This ABI')
  return {
    id: abiIdOf(contract.chainId, contract.address),
    chainId: contract.chainId,
    address: contract.address,
    abi,
  }
}

const asDescriptor = (json: unknown): Descriptor => ({ 'added.json': asRecord(json) })

function descriptorRow(file: unknown): Row<'descriptors'> {
  const json = toJson(file)
  assertFits(json, 'This descriptor')
  if (asRecord(file).includes)
    throw invalid('This descriptor includes another file. Merge the two into one, and add that.')
  let bindings: string[]
  try {
    bindings = unique(bindingsOf(asDescriptor(file)).map((each) => abiIdOf(each.chainId, each.address)))
  } catch (error) {
    throw invalid(`This descriptor cannot be read: ${messageOf(error)}`, error)
  }
  if (bindings.length === 0)
    throw invalid(
      'This descriptor names no chain and address under "deployments", so it would count nowhere.',
    )
  return {
    id: keccak256(stringToBytes(json)),
    title: ownerOf(asDescriptor(file)) ?? 'A descriptor',
    bindings,
    json,
  }
}

export const saveAbi = async (
  { store }: Engine,
  { text, ...contract }: Contract & { text: string },
): Promise<void> => store.abis.put(abiRow(contract, acceptText(text)))

const fileSchema = z.object({
  abis: z.array(z.object({ chainId, address, abi: z.unknown() })),
  descriptors: z.array(z.unknown()),
})

type Library = z.infer<typeof fileSchema>
export type LibraryRows = { abis: Row<'abis'>[]; descriptors: Row<'descriptors'>[] }

async function lacking<T extends { id: string }>(table: Table<T>, rows: T[]): Promise<T[]> {
  const known = new Set((await table.list()).map(({ id }) => id))
  return uniqueBy(rows, ({ id }) => id).filter(({ id }) => !known.has(id))
}

/** Checks every entry, and gives those that the library lacks. */
export const newLibraryRows = async (
  { store }: Engine,
  { abis, descriptors }: Library,
): Promise<LibraryRows> => ({
  abis: await lacking(
    store.abis,
    abis.map((entry) => abiRow(entry, entry.abi)),
  ),
  descriptors: await lacking(store.descriptors, descriptors.map(descriptorRow)),
})

export function putLibraryRows(edit: Edit, { abis, descriptors }: LibraryRows): void {
  for (const row of abis) edit.abis.put(row)
  for (const row of descriptors) edit.descriptors.put(row)
}

/** Adds a descriptor, or all of a library's file, or nothing. An ABI that is there stays. Returns how many entries are new. */
export async function importLibrary(engine: Engine, { text }: { text: string }): Promise<number> {
  const json = parseJson(text)
  if (!isRecord(json) || (json.format !== format && !json.display))
    throw invalid(
      'This is neither an ERC-7730 descriptor nor a library that Shards exported. Add an ABI with its address, below.',
    )
  const file =
    json.format === format ? parse(fileSchema, json, 'The library') : { abis: [], descriptors: [json] }
  const rows = await newLibraryRows(engine, file)
  await engine.store.commit((edit) => putLibraryRows(edit, rows))
  return rows.abis.length + rows.descriptors.length
}

export async function listLibrary({ store }: Engine): Promise<Library> {
  const [abis, descriptors] = await Promise.all([store.abis.list(), store.descriptors.list()])
  return {
    abis: abis.map(({ chainId, address, abi }) => ({ chainId, address, abi })),
    descriptors: descriptors.map(({ json }) => parseJson(json)),
  }
}

export const exportLibrary = async (engine: Engine): Promise<string> =>
  toJson({ format, version: 1, ...(await listLibrary(engine)) })

export const removeFromLibrary = (
  { store }: Engine,
  { table, id }: { table: 'abis' | 'descriptors'; id: string },
): Promise<Removal | undefined> =>
  store.commit(async (edit) => {
    const row = await edit[table].recall(id)
    edit[table].remove(id)
    return row && ({ of: table, row } as Removal)
  })

/** Reads the table once, however many contracts are asked about. */
export function descriptorFinder(
  { store }: Engine,
  chain: number,
): (contract: Address) => Promise<Descriptor[]> {
  let rows: Promise<Row<'descriptors'>[]> | undefined
  return async (contract) => {
    rows ??= store.descriptors.list()
    return (await rows)
      .filter(({ bindings }) => bindings.includes(abiIdOf(chain, contract)))
      .map(({ json }) => asDescriptor(parseJson(json)))
  }
}
