// A name that the user knows must never come to mean another address behind their back.
import { allNetworks } from '../../core/schemas'
import { quote } from '../../core/text'
import type { Contact } from '../../formats/addressBook'
import { type Offer, offer } from './consents'

/** Names that differ only in case, spacing, width or characters that draw nothing are one name to the eye. */
export const plainName = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/[\p{C}\s]/gu, '')
    .toLowerCase()

const overlap = (a: Contact, b: Contact): boolean =>
  a.chainId === b.chainId || a.chainId === allNetworks || b.chainId === allNetworks

function indexBy(contacts: readonly Contact[], keyOf: (contact: Contact) => string): Map<string, Contact[]> {
  const index = new Map<string, Contact[]>()
  for (const contact of contacts)
    index.get(keyOf(contact))?.push(contact) ?? index.set(keyOf(contact), [contact])
  return index
}

const mostShown = 3

/** `fresh` are the told names that touch nothing known. Each of the others is an offer, or is known already. */
export function mergeNames(
  known: readonly Contact[],
  told: readonly Contact[],
  networkOf: (chainId: number) => string,
): { fresh: Contact[]; offers: Offer<Contact[]>[] } {
  const byAddress = indexBy(known, ({ address }) => address)
  const byName = indexBy(known, ({ name }) => plainName(name))
  const confirmed = new Set(told.map(({ address, name }) => `${address} ${plainName(name)}`))

  /** A name for all networks gives way only on `chainId`, and not where that network has its own for the address. */
  function retire(holder: Contact, chainId: number): Contact[] {
    const name = `${holder.name} (old)`
    if (holder.chainId === chainId || holder.chainId !== allNetworks) return [{ ...holder, name }]
    const hasOwn = byAddress.get(holder.address)?.some((each) => each.chainId === chainId)
    return hasOwn ? [] : [{ ...holder, chainId, name }]
  }

  const [fresh, offers]: [Contact[], Offer<Contact[]>[]] = [[], []]
  for (const entry of told) {
    const { chainId, address, name } = entry
    const own = (byAddress.get(address) ?? []).filter((each) => overlap(each, entry))
    const current =
      own.find((each) => each.chainId === chainId) ?? own.find((each) => each.chainId === allNetworks)
    if (current?.name === name) continue
    const holders = (byName.get(plainName(name)) ?? []).filter(
      (each) => overlap(each, entry) && each.address !== address,
    )
    const where = chainId === allNetworks ? 'all networks' : networkOf(chainId)
    if (holders.length > 0) {
      const retired = holders
        .filter((holder) => !confirmed.has(`${holder.address} ${plainName(name)}`))
        .flatMap((holder) => retire(holder, chainId))
      const from = holders
        .slice(0, mostShown)
        .map((holder) => holder.address)
        .join(', ')
      const knownAs = current ? `, which you know as ${quote(current.name)}` : ''
      const what = `${quote(name)} gets ${retired.length > 0 ? 'another' : 'a further'} address on ${where}${knownAs}`
      offers.push(offer({ kind: 'name', what, from, to: address }, [...retired, entry]))
    } else if (current)
      offers.push(
        offer({ kind: 'name', what: `Rename ${address} on ${where}`, from: current.name, to: name }, [entry]),
      )
    else fresh.push(entry)
  }
  return { fresh, offers }
}
