// The team's ABIs and ERC-7730 descriptors, and the file in which they are passed round.
import { type Address, keccak256, stringToBytes } from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../../core/errors'
import { asRecord, isRecord, parseJson, toJson } from '../../core/json'
import { unique } from '../../core/lists'
import { address, chainId, parse } from '../../core/schemas'
import { abiIdOf } from '../../domain/library'
import type { Removal } from '../../domain/removals'
import type { Row } from '../../domain/tables'
import { bindingsOf, type Descriptor, ownerOf } from '../../safe/descriptors/descriptor'
import { readWholeAbi } from '../../safe/foreignCalls'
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
): Promise<void> => store.abis.put(abiRow(contract, text))

const fileSchema = z.object({
  abis: z.array(z.object({ chainId, address, abi: z.unknown() })),
  descriptors: z.array(z.unknown()),
})

/** Adds a descriptor, or all of a library's file, or nothing. An ABI that is there stays. Returns how many entries are new. */
export async function importLibrary({ store }: Engine, { text }: { text: string }): Promise<number> {
  const json = parseJson(text)
  if (!isRecord(json) || (json.format !== format && !json.display))
    throw invalid(
      'This is neither an ERC-7730 descriptor nor a library that Shards exported. Add an ABI with its address, below.',
    )
  const file =
    json.format === format ? parse(fileSchema, json, 'The library') : { abis: [], descriptors: [json] }
  const [abis, descriptors] = [
    file.abis.map((entry) => abiRow(entry, entry.abi)),
    file.descriptors.map(descriptorRow),
  ]
  return store.commit(async (edit) => {
    let added = 0
    for (const row of abis) if (!(await edit.abis.recall(row.id)) && ++added) edit.abis.put(row)
    for (const row of descriptors)
      if (!(await edit.descriptors.recall(row.id)) && ++added) edit.descriptors.put(row)
    return added
  })
}

export async function exportLibrary({ store }: Engine): Promise<string> {
  const [abis, descriptors] = await Promise.all([store.abis.list(), store.descriptors.list()])
  return toJson({
    format,
    version: 1,
    abis: abis.map(({ chainId, address, abi }) => ({ chainId, address, abi })),
    descriptors: descriptors.map(({ json }) => parseJson(json)),
  })
}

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
