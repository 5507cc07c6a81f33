import type { Address } from 'viem'
import { parseAddress } from '../core/addresses'
import type { Chain } from '../core/chains'
import { invalid } from '../core/errors'
import { adviceOnMissing } from '../core/obstacles'
import { chainIdOfPrefix } from '../core/prefixes'
import { quote } from '../core/text'

export type Locator = { address: Address; chain?: Chain }

function partOfUrl(url: URL): string {
  const found =
    url.searchParams.get('safe') ??
    /(?:[\w-]{1,60}:)?0x[0-9a-f]{40}(?![0-9a-f])/i.exec(
      (url.pathname + url.hash).replaceAll(/%3a/gi, ':'),
    )?.[0]
  if (!found)
    throw invalid('This link names no Safe. Open the Safe in Safe{Wallet} and copy the address bar again.')
  return found
}

/** Reads "0x…", "eth:0x…" or "eip155:1:0x…". The network need not be among `chains`. */
export function readPrefixed(
  text: string,
  chains: readonly Chain[],
): { address: Address; chainId?: number; prefix?: string } {
  const parts = text.split(':')
  const address = parseAddress(parts.at(-1) ?? '')
  const prefix = parts.at(-2)?.trim().toLowerCase()
  if (!prefix) return { address }
  const chainId = chainIdOfPrefix(prefix, chains)
  if (!chainId)
    throw invalid(
      `Shards knows no network with the prefix ${quote(prefix)}. Add it under Networks in the options.`,
    )
  return { address, chainId, prefix }
}

/** Reads an address with or without a prefix, or a Safe{Wallet} URL. */
export function parseLocator(input: string, chains: readonly Chain[]): Locator {
  const text = input.trim()
  if (text.includes('web+shards:proposal'))
    throw invalid(
      'This is the link of a proposal. Paste it under "Open a co-owner\'s proposal", which adds its Safe too.',
    )
  const link = /^[\w.-]+\.\w+\//.test(text) ? `https://${text}` : text
  const named = /^https?:/i.test(link) && URL.canParse(link) ? partOfUrl(new URL(link)) : text
  const { address, chainId, prefix = '' } = readPrefixed(named, chains)
  if (!chainId) return { address }
  const chain = chains.find(({ id }) => id === chainId)
  if (!chain)
    throw invalid(
      `You have no network with the prefix ${quote(prefix)}, which is chain ${chainId}. ${adviceOnMissing(chainId)}`,
    )
  return { address, chain }
}
