import { addressesNamed, soleAddress } from '../../domain/contactNames'
import type { Engine } from '../engine'
import { locateSafe } from './findSafes'

/** As `locateSafe`, and a contact's name on any network stands for its address. */
export async function locateNamedSafe(
  engine: Engine,
  { text }: { text: string },
): Promise<ReturnType<typeof locateSafe>> {
  const books = await engine.store.contacts.list()
  const contact = soleAddress(
    books.flatMap(({ names }) => addressesNamed(names, text)),
    text,
  )
  return locateSafe(engine, { text: contact ?? text })
}
