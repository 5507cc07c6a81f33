import type { Address } from 'viem'
import { parseAddress } from '../core/addresses'
import { invalid } from '../core/errors'
import { quote } from '../core/text'
import { isEnsName, resolveName } from '../node/ens'
import { namesOn } from './contacts'
import { chainOf, type Engine, enabledChains, nodeOf } from './engine'

const testnets = [11155111, 84532]

/** ENS lives on Ethereum, and on Sepolia for testnets. With those off, the chain's own resolver is tried. */
function ensChainFor(engine: Engine, chainId: number): number {
  const home = testnets.includes(chainId) ? 11155111 : 1
  return enabledChains(engine).some(({ id }) => id === home) ? home : chainId
}

/** An address, a prefixed address, a name in the address book, or an ENS name. */
export async function resolveRecipient(
  engine: Engine,
  { chainId, text: input }: { chainId: number; text: string },
): Promise<Address> {
  const text = input.trim()
  const [, prefix, rest = text] = /^([\w-]+):(0x.*)$/.exec(text) ?? []
  const { shortName, name } = chainOf(engine, chainId)
  if (prefix && prefix.toLowerCase() !== shortName)
    throw invalid(`This address is marked for ${quote(prefix)}, but the Safe is on ${name}.`)
  if (isEnsName(text)) return resolveName(nodeOf(engine, ensChainFor(engine, chainId)), text)
  const named = /^0x/i.test(rest)
    ? []
    : Object.entries(await namesOn(engine, chainId)).filter(
        ([, each]) => each.toLowerCase() === text.toLowerCase(),
      )
  if (named.length > 1) throw invalid(`Several addresses are named ${quote(text)}. Use the address.`)
  return parseAddress(named[0]?.[0] ?? rest)
}
