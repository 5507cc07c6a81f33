import { messageOf } from '../../core/errors'
import { parseJson } from '../../core/json'
import { readAddressBook, readSafeWalletExport } from '../../formats/addressBook'
import { namesOn, saveContacts } from '../contacts'
import type { Engine } from '../engine'
import { addSafe } from '../safes/addSafe'

/** Takes Safe{Wallet}'s address book CSV, or its data export with the Safes in it. */
export async function importNames(
  engine: Engine,
  { text }: { text: string },
): Promise<{ names: number; safes: number; warnings: string[] }> {
  const { entries, safes, warnings } = text.trimStart().startsWith('{')
    ? { ...readSafeWalletExport(parseJson(text)), warnings: [] as string[] }
    : { ...readAddressBook(text), safes: [] }
  await saveContacts(engine, { entries })
  let added = 0
  for (const ref of safes)
    await addSafe(engine, { ...ref, name: (await namesOn(engine, ref.chainId))[ref.safe] }).then(
      () => added++,
      (error) =>
        warnings.push(`The Safe ${ref.safe} on chain ${ref.chainId} was not added. ${messageOf(error)}`),
    )
  return { names: entries.length, safes: added, warnings }
}
