import type { Address } from 'viem'
import { isMeantAsAddress, parseAddress } from '../core/addresses'
import { invalid, isKind } from '../core/errors'
import { unique } from '../core/lists'
import { quote } from '../core/text'
import { addressesNamed, soleAddress } from '../domain/contactNames'
import { isEnsName, resolveName } from '../node/ens'
import { namesOn, safeNamesOn } from './contacts'
import { chainOf, type Engine, enabledChains, isRehearsal, nodeOf } from './engine'

/** `alsoOn` are further chains on which the address will be used, and whose contacts therefore count too. */
type Typed = { chainId: number; text: string; alsoOn?: number[] }

const testnets = [11155111, 84532]

/** ENS lives on Ethereum, and on Sepolia for testnets. With those off, or in a rehearsal, the chain's own resolver is tried. */
function ensChainFor(engine: Engine, chainId: number): number {
  if (isRehearsal(engine, chainId)) return chainId
  const home = testnets.includes(chainId) ? 11155111 : 1
  return enabledChains(engine).some(({ id }) => id === home) ? home : chainId
}

const lookUpName = (engine: Engine, { chainId, text }: Typed): Promise<Address> =>
  resolveName(nodeOf(engine, ensChainFor(engine, chainId)), text)

async function contactsNamed(engine: Engine, { chainId, text, alsoOn = [] }: Typed): Promise<Address[]> {
  const chains = unique([chainId, ...alsoOn])
  const books = await Promise.all(chains.map((id) => namesOn(engine, id)))
  return unique(
    [...books, ...chains.map((id) => safeNamesOn(engine, id))].flatMap((names) =>
      addressesNamed(names, text),
    ),
  )
}

/** Who may be meant by a contact's name that is also an ENS name. `holder` is absent if ENS could not be asked. */
export type NameContest = { contacts: Address[]; holder?: Address }

/** Nothing if only one side knows the name, or both give the same address. ENS is asked about contacts' names alone. */
export async function findNameContest(engine: Engine, typed: Typed): Promise<NameContest | undefined> {
  const contacts = isEnsName(typed.text) ? await contactsNamed(engine, typed) : []
  if (contacts.length === 0) return undefined
  return lookUpName(engine, typed).then(
    (holder) => (contacts.every((contact) => contact === holder) ? undefined : { contacts, holder }),
    (error: unknown) => (isKind(error, 'invalid-input') ? undefined : { contacts }),
  )
}

/** An address, a prefixed address, a name in the address book, or an ENS name. */
export async function resolveRecipient(
  engine: Engine,
  { chainId, text: input, alsoOn }: Typed,
): Promise<Address> {
  const text = input.trim()
  if (!text) throw invalid("Enter an address or a contact's name.")
  const [, prefix, rest = text] = /^([\w-]+):(0x.*)$/.exec(text) ?? []
  const { shortName, name } = chainOf(engine, chainId)
  if (prefix && prefix.toLowerCase() !== shortName)
    throw invalid(`This address is marked for ${quote(prefix)}, but the Safe is on ${name}.`)
  const contest = await findNameContest(engine, { chainId, text, alsoOn })
  if (contest)
    throw invalid(
      `${quote(text)} can be your contact ${contest.contacts.join(' or ')}, or the ENS name${contest.holder ? ` of ${contest.holder}` : ', which could not be looked up'}. Choose one, or use the address.`,
    )
  if (isMeantAsAddress(text)) return parseAddress(rest)
  const contact = soleAddress(await contactsNamed(engine, { chainId, text, alsoOn }), text)
  if (contact) return contact
  if (isEnsName(text)) return lookUpName(engine, { chainId, text })
  throw invalid(`${quote(text)} is not an address, and no contact on ${name} has that name.`)
}
