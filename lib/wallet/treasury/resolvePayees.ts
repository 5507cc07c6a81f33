import type { Address } from 'viem'
import { isEnsName, parseAddress } from '../../core/addresses'
import { invalid, messageOf } from '../../core/errors'
import { chunks } from '../../core/lists'
import { quote } from '../../core/text'
import { soleAddress } from '../../domain/contactNames'
import type { PayoutFacts } from '../../formats/payoutPlan'
import { namesOn, safeNamesOn } from '../contacts'
import { chainOf, type Engine } from '../engine'
import { findNameContest, resolveRecipient } from '../names'

const namesAtOnce = 5

/** A spreadsheet changes the form of spaces and accents. */
const keyOf = (name: string): string => name.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase()

/** The addresses for a sheet's ENS names and contacts' names. The address book is read once for all of them. */
export async function resolvePayees(
  engine: Engine,
  { chainId, names }: { chainId: number; names: string[] },
): Promise<Pick<PayoutFacts, 'addresses' | 'unresolved' | 'contested'>> {
  const book = new Map<string, string[]>()
  const known =
    names.length > 0 ? { ...(await namesOn(engine, chainId)), ...safeNamesOn(engine, chainId) } : {}
  for (const [address, name] of Object.entries(known))
    book.get(keyOf(name))?.push(address) ?? book.set(keyOf(name), [address])

  async function resolve(text: string): Promise<Address> {
    if (isEnsName(text)) return resolveRecipient(engine, { chainId, text })
    const contact = soleAddress((book.get(keyOf(text)) ?? []).map(parseAddress), text)
    if (contact) return contact
    throw invalid(
      `${quote(text)} is not an address, and no contact on ${chainOf(engine, chainId).name} has that name.`,
    )
  }

  const [addresses, unresolved] = [new Map<string, Address>(), new Map<string, string>()]
  const contested: string[] = []
  for (const some of chunks(names, namesAtOnce))
    await Promise.all(
      some.map((text) =>
        resolve(text).then(
          (address) => addresses.set(text, address),
          async (error) => {
            unresolved.set(text, messageOf(error))
            if (await findNameContest(engine, { chainId, text })) contested.push(text)
          },
        ),
      ),
    )
  return { addresses: Object.fromEntries(addresses), unresolved: Object.fromEntries(unresolved), contested }
}
