import type { Address } from 'viem'
import { parseAddress } from '../core/addresses'
import type { Chain } from '../core/chains'
import { invalid } from '../core/errors'
import { quote } from '../core/text'

export type Locator = { address: Address; chain?: Chain }

// Safe{Wallet} still writes Polygon's former prefix.
const aliases: Record<string, string> = { pol: 'matic' }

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

/** Reads "0x…", "eth:0x…", "eip155:1:0x…" or a Safe{Wallet} URL. */
export function parseLocator(input: string, chains: readonly Chain[]): Locator {
  const text = input.trim()
  const link = /^[\w.-]+\.\w+\//.test(text) ? `https://${text}` : text
  const parts = (/^https?:/i.test(link) && URL.canParse(link) ? partOfUrl(new URL(link)) : text).split(':')
  const address = parseAddress(parts.at(-1) ?? '')
  const prefix = parts.at(-2)?.trim().toLowerCase()
  if (!prefix) return { address }
  const chain = chains.find(
    ({ id, shortName }) => shortName === (aliases[prefix] ?? prefix) || String(id) === prefix,
  )
  if (!chain)
    throw invalid(
      `Shards knows no network with the prefix ${quote(prefix)}. Add it under Networks in the options.`,
    )
  return { address, chain }
}
