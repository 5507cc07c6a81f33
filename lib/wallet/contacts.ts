import type { Address } from 'viem'
import { failure } from '../core/errors'
import { limits } from '../core/limits'
import { unique } from '../core/lists'
import { allNetworks } from '../core/schemas'
import { count, tidyName } from '../core/text'
import { contactsIn, withSharedNames } from '../domain/contactNames'
import type { Removal } from '../domain/removals'
import type { Edit, Row } from '../domain/tables'
import type { Contact } from '../formats/addressBook'
import type { Engine } from './engine'
import { copiedIdOf } from './engine'

type Book = Row<'contacts'>

/** Besides the name, a line of the exported file has an address, a chain id, quotes and separators. */
const bytesAroundName = 70

function sizeOf(books: readonly Book[]): { entries: number; bytes: number } {
  const names = books.flatMap((book) => Object.values(book.names))
  const bytes = new TextEncoder().encode(names.join('').replaceAll('"', '""')).length
  return { entries: names.length, bytes: bytes + names.length * bytesAroundName }
}

/** Every screen is sent all of them. */
const mostForAllNetworks = 2000

/** The limits are those of the file that the book is exported to. One that is already past them can still shrink. */
export function assertBookFits(wanted: readonly Book[], ...accepted: (readonly Book[])[]): void {
  if (sizeOf(wanted.filter(({ id }) => id === allNetworks)).entries > mostForAllNetworks)
    throw failure(
      'over-limit',
      `At most ${count(mostForAllNetworks, 'name')} can hold for all networks, so nothing was added.`,
    )
  const size = sizeOf(wanted)
  const earlier = accepted.map(sizeOf)
  if (size.entries > Math.max(limits.addressBookEntries, ...earlier.map(({ entries }) => entries)))
    throw failure(
      'over-limit',
      `The address book may hold at most ${limits.addressBookEntries} entries, so nothing was added.`,
    )
  if (size.bytes > Math.max(limits.fileBytes, ...earlier.map(({ bytes }) => bytes)))
    throw failure(
      'over-limit',
      `The address book would pass the limit of ${count(limits.fileBytes, 'byte')} for a file, so nothing was added.`,
    )
}

/** Adds or renames entries, within a commit. An empty name removes one. */
export async function putContacts(
  { store }: Engine,
  { contacts }: Edit,
  entries: readonly Contact[],
): Promise<void> {
  const before = await store.contacts.list()
  const books = new Map(before.map(({ id, names }) => [id, new Map(Object.entries(names))]))
  for (const { chainId, address, name } of entries) {
    const book = books.get(chainId) ?? new Map<string, string>()
    books.set(chainId, book)
    if (tidyName(name)) book.set(address, tidyName(name))
    else book.delete(address)
  }
  const after = Array.from(books, ([id, names]) => ({ id, names: Object.fromEntries(names) }))
  assertBookFits(after, before)
  const touched = unique(entries.map(({ chainId }) => chainId))
  for (const book of after) if (touched.includes(book.id)) contacts.put(book)
}

export const saveContacts = (engine: Engine, { entries }: { entries: Contact[] }): Promise<void> =>
  engine.store.commit((edit) => putContacts(engine, edit, entries))

/** Every entry of every book. */
export const listContacts = async ({ store }: Engine): Promise<Contact[]> =>
  contactsIn(await store.contacts.list())

export const removeContact = (
  { store }: Engine,
  { chainId, address }: Omit<Contact, 'name'>,
): Promise<Removal | undefined> =>
  store.commit(async ({ contacts }) => {
    const { [address]: name, ...names } = (await contacts.recall(chainId))?.names ?? {}
    if (name === undefined) return undefined
    contacts.put({ id: chainId, names })
    return { of: 'contacts', row: { chainId, address, name } }
  })

/** A name for this chain comes before one for the chain that it copies, and that before one for all networks. */
export async function namesOn(engine: Engine, chainId: number): Promise<Book['names']> {
  const { contacts } = engine.store
  const copied = copiedIdOf(engine, chainId)
  const inherited =
    copied === chainId
      ? contacts.get(allNetworks)?.names
      : withSharedNames(contacts.get(allNetworks)?.names, (await contacts.find(copied))?.names)
  return withSharedNames(inherited, (await contacts.find(chainId))?.names)
}

/** A name lowers warnings and stands for an address, so a Safe that only a file brought has none. */
export const safeNamesOn = ({ store }: Engine, chainId: number): Book['names'] =>
  Object.fromEntries(
    store.safes
      .all()
      .flatMap((each) => (each.chainId === chainId && !each.isFromFile ? [[each.safe, each.name]] : [])),
  )

/** The names of those addresses that have one. */
export async function readNames(
  engine: Engine,
  { chainId, addresses }: { chainId: number; addresses: Address[] },
): Promise<Book['names']> {
  const names = await namesOn(engine, chainId)
  return Object.fromEntries(
    addresses.flatMap((address) => (names[address] ? [[address, names[address]]] : [])),
  )
}
