import { invalid, messageOf } from '../../core/errors'
import { isMeantAsJson, parseJson } from '../../core/json'
import {
  type Contact,
  isSafeWalletExport,
  readAddressBook,
  readSafeWalletExport,
} from '../../formats/addressBook'
import type { SafeRef } from '../../safe/state'
import { namesOn, saveContacts } from '../contacts'
import { chainsOf, type Engine } from '../engine'
import { addSafe } from '../safes/addSafe'

/** A name from the file for an address that the book calls `was`. */
export type Rename = Contact & { was: string }

const keyOf = ({ chainId, address }: Contact): string => `${chainId} ${address}`

async function renamesAmong({ store }: Engine, entries: Contact[]): Promise<Rename[]> {
  const books = new Map((await store.contacts.list()).map(({ id, names }) => [id, names]))
  // Of two names for one address, the file's last counts.
  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()].flatMap((entry) => {
    const was = books.get(entry.chainId)?.[entry.address]
    return was && was !== entry.name ? [{ ...entry, was }] : []
  })
}

function readNamesFile(text: string): { entries: Contact[]; safes: SafeRef[]; warnings: string[] } {
  if (!text.trim()) throw invalid('This file is empty.')
  if (!isMeantAsJson(text) && !/^\s*\[/.test(text)) return { ...readAddressBook(text), safes: [] }
  const json = parseJson(text)
  if (!isSafeWalletExport(json))
    throw invalid('This is not a data export of Safe{Wallet}, and not an address book.')
  return { ...readSafeWalletExport(json), warnings: [] }
}

/**
 * Takes Safe{Wallet}'s address book CSV, or its data export with the Safes in it.
 * With `keepsNames`, the names that would replace others are not saved, but returned for the user to decide on.
 */
export async function importNames(
  engine: Engine,
  { text, keepsNames }: { text: string; keepsNames?: boolean },
): Promise<{ names: number; safes: number; warnings: string[]; renames?: Rename[] }> {
  const { entries, safes, warnings } = readNamesFile(text)
  const renames = keepsNames ? await renamesAmong(engine, entries) : undefined
  const withheld = new Set(renames?.map(keyOf))
  const saved = entries.filter((entry) => !withheld.has(keyOf(entry)))
  await saveContacts(engine, { entries: saved })
  let added = 0
  for (const ref of safes)
    await addSafe(engine, { ...ref, name: (await namesOn(engine, ref.chainId))[ref.safe] }).then(
      () => added++,
      (error) => {
        const isKnown = chainsOf(engine).some(({ id }) => id === ref.chainId)
        const why = isKnown ? messageOf(error) : 'Add that network in the options, and import again.'
        warnings.push(`The Safe ${ref.safe} on chain ${ref.chainId} was not added. ${why}`)
      },
    )
  return { names: saved.length, safes: added, warnings, renames }
}
