import type { Address } from 'viem'
import * as z from 'zod/mini'
import { parseAddress } from '../core/addresses'
import { mergeChains } from '../core/chains'
import { invalid, messageOf } from '../core/errors'
import { asRecord, isRecord } from '../core/json'
import { limits } from '../core/limits'
import { unique } from '../core/lists'
import { address, allNetworks, chainId, orElse, parse } from '../core/schemas'
import { hasHiddenCharacters, quote, tidyName } from '../core/text'
import type { SafeRef } from '../safe/state'
import { marksShownBy, readNumber } from './numbers'
import { bare, type Layout, readTable, refuseRows, warningsOfSkipped } from './table'
import { unguard, writeCsv } from './writeCsv'

export type Contact = { address: Address; name: string; chainId: number }

export const addressBookLayout: Layout<'address' | 'name' | 'chainId'> = {
  columns: { address: ['address'], name: ['name', 'label'], chainId: ['chainid', 'chain'] },
  required: ['address', 'name', 'chainId'],
  most: limits.addressBookEntries,
}

function readChainId(cell: string): number {
  // A chain id has no decimals, so a mark before three digits can only part thousands.
  const text =
    /^\d{1,3}([,. ]\d{3})+$/.test(bare(cell)) && !/^\d[,.]000$/.test(bare(cell))
      ? bare(cell).replace(/\D/g, '')
      : bare(cell)
  const id =
    chainId.safeParse(text).data ??
    (/^[\d.,]+$/.test(text) ? chainId.safeParse(readNumber(text, marksShownBy([text])[0])).data : undefined)
  if (!id) throw invalid(`${quote(cell)} is not a chain id.`)
  return id
}

const isKnownChain = (id: string): boolean => mergeChains([]).some((chain) => String(chain.id) === id)

/** "1 100 137" is three chains, and "11 155 111" is Sepolia with its thousands parted. */
function readChainIds(cell: string): number[] {
  const text = bare(cell)
  if (/^(0|all( networks)?)$/i.test(text)) return [allNetworks]
  const parts = text.split(/[\s,;|]+/, limits.addressBookEntries + 1)
  const couldBeOneNumber = /^\d{1,3}([, ]\d{3})+$|^\d+,0+$/.test(text)
  const isList =
    parts.length > 1 &&
    parts.every((part) => /^[1-9]\d*$/.test(part)) &&
    (!couldBeOneNumber ||
      (!isKnownChain(parts.join('')) &&
        (cell.includes(' ') ? parts.some(isKnownChain) : parts.every(isKnownChain))))
  return isList ? unique(parts).map(readChainId) : [readChainId(cell)]
}

export function readAddressBook(text: string): { entries: Contact[]; warnings: string[] } {
  const entries: Contact[] = []
  const table = readTable(text, addressBookLayout)
  const warnings = warningsOfSkipped(table)
  const names = new Map<string, string>()
  const outcomes = table.rows.map(({ line, cells, problem }) => {
    try {
      const name = tidyName(unguard(cells.name).normalize('NFC'))
      if (problem || !name) throw invalid(problem ?? 'the name is missing.')
      const holder = parseAddress(bare(cells.address))
      for (const id of readChainIds(cells.chainId)) {
        const key = `${id} ${holder}`
        if ((names.get(key) ?? name) !== name)
          warnings.push(`Line ${line}: ${holder} has a second name, which replaces the first.`)
        names.set(key, name)
        entries.push({ address: holder, name, chainId: id })
      }
      if (hasHiddenCharacters(name))
        warnings.push(`Line ${line}: the name ${quote(name)} has hidden characters.`)
    } catch (error) {
      return { line, problem: messageOf(error) }
    }
    if (entries.length > limits.addressBookEntries)
      throw invalid(`The file has more names than the limit of ${limits.addressBookEntries}.`)
    return { line }
  })
  refuseRows(outcomes)
  const isRepeat = ({ chainId, address, name }: Contact): boolean =>
    chainId !== allNetworks && names.get(`${allNetworks} ${address}`) === name
  return { entries: entries.filter((entry) => !isRepeat(entry)), warnings }
}

/** Safe{Wallet} has no names for all networks, so each such name is repeated for the chains in `repeatOn`. */
export function writeAddressBook(entries: readonly Contact[], repeatOn: readonly number[] = []): string {
  const named = new Set(entries.map(({ chainId, address }) => `${chainId} ${address}`))
  const chainsOf = ({ chainId, address }: Contact): number[] =>
    chainId === allNetworks
      ? [chainId, ...repeatOn.filter((id) => !named.has(`${id} ${address}`))]
      : [chainId]
  return writeCsv(
    ['address', 'name', 'chainId'],
    entries.flatMap((entry) => chainsOf(entry).map((id) => [entry.address, entry.name, id])),
  )
}

const byChain = <T>(value: z.ZodMiniType<T>): z.ZodMiniType<Record<string, Record<string, T>>> =>
  orElse(z.record(z.string(), z.record(z.string(), value)), {})

const exportSchema = z.object({
  version: z.string(),
  data: z.object({ addressBook: byChain(orElse(z.string(), '')), addedSafes: byChain(z.unknown()) }),
})

export const isSafeWalletExport = (json: unknown): boolean =>
  Boolean(asRecord(asRecord(json).data).addressBook ?? asRecord(asRecord(json).data).addedSafes)

/** Safe{Wallet}'s "Export data" file: its names and its Safes. */
export function readSafeWalletExport(json: unknown): { entries: Contact[]; safes: SafeRef[] } {
  const subject = 'The Safe{Wallet} export'
  const whose = (name: unknown): string => (name && typeof name === 'string' ? `, named ${quote(name)},` : '')
  const flat = <T>(table: Record<string, Record<string, T>>): [number, Address, T][] =>
    Object.entries(table).flatMap(([chain, rows]) =>
      Object.entries(rows).map(([key, value]): [number, Address, T] => [
        parse(chainId, chain, `${subject}: ${quote(chain)}`),
        parse(address, key, `${subject}: ${quote(key)}${whose(value)}`),
        value,
      ]),
    )
  const tables = [asRecord(asRecord(json).data).addressBook, asRecord(asRecord(json).data).addedSafes]
  const sizes = tables.map((table) =>
    Object.values(asRecord(table)).reduce(
      (sum: number, rows) => sum + (isRecord(rows) ? Object.keys(rows).length : 1),
      0,
    ),
  )
  if (Math.max(...sizes) > limits.addressBookEntries)
    throw invalid(`The file has more names than the limit of ${limits.addressBookEntries}.`)
  const { addressBook, addedSafes } = parse(exportSchema, json, subject).data
  const entries = flat(addressBook)
    .map(([id, entry, name]) => ({ address: entry, name: tidyName(name), chainId: id }))
    .filter(({ name }) => name)

  return { entries, safes: flat(addedSafes).map(([id, safe]) => ({ chainId: id, safe })) }
}
