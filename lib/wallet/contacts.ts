import { invalid } from '../core/errors'
import { limits } from '../core/limits'
import { unique } from '../core/lists'
import type { Contact } from '../formats/addressBook'
import type { Engine } from './engine'

/** Adds or renames entries. An empty name removes one. */
export function saveContacts({ store, locks }: Engine, { entries }: { entries: Contact[] }): Promise<void> {
  return locks.contacts(async () => {
    const books = new Map(store.contacts.all().map(({ id, names }) => [id, new Map(Object.entries(names))]))
    for (const { chainId, address, name } of entries) {
      const book = books.get(chainId) ?? new Map<string, string>()
      books.set(chainId, book)
      if (name.trim()) book.set(address, name.trim())
      else book.delete(address)
    }
    if ([...books.values()].reduce((sum, { size }) => sum + size, 0) > limits.addressBookEntries)
      throw invalid(
        `The address book may hold at most ${limits.addressBookEntries} entries, so nothing was added.`,
      )
    for (const id of unique(entries.map(({ chainId }) => chainId)))
      await store.contacts.put({ id, names: Object.fromEntries(books.get(id) ?? []) })
  })
}
