import * as z from 'zod/mini'
import type { Chain } from '../core/chains'
import { failure, invalid } from '../core/errors'
import { limits } from '../core/limits'
import { chainId, orElse, parse, smallUint, webUrl } from '../core/schemas'
import { chainSchema } from '../domain/settings'

const longestName = 60

const additionSchema = z.object({
  chainId,
  chainName: z.string(),
  nativeCurrency: orElse(
    z.object({ name: orElse(z.string(), ''), symbol: z.string(), decimals: smallUint }),
    {
      name: '',
      symbol: 'UNKNOWN',
      decimals: 18,
    },
  ),
  rpcUrls: z.array(z.unknown()),
  blockExplorerUrls: z.catch(z.array(z.unknown()), []),
})

/** Sites list sockets and placeholders among their URLs. One that nobody on the way can change comes first. */
function bestUrl(listed: unknown[]): string | undefined {
  const urls = listed.flatMap((url) => webUrl.safeParse(url).data ?? [])
  if (urls.some((url) => url.length > limits.urlLength))
    throw failure('over-limit', `Network: a URL is longer than the limit of ${limits.urlLength} characters.`)
  const isGuarded = ({ protocol, hostname }: URL): boolean =>
    protocol === 'https:' || /^(localhost|127(\.\d+){3})$/.test(hostname)
  return urls.find((url) => isGuarded(new URL(url))) ?? urls[0]
}

/** The network in a `wallet_addEthereumChain` call. Dapps write it for MetaMask, which asks for less than EIP-3085. */
export function readAddedChain(input: unknown): Chain {
  const {
    chainId: id,
    chainName,
    nativeCurrency,
    rpcUrls,
    blockExplorerUrls,
  } = parse(additionSchema, input, 'Network')
  const rpcUrl = bestUrl(rpcUrls)
  if (!rpcUrl) throw invalid('Network: rpcUrls must hold an http or https URL.')
  const { name, symbol, decimals } = nativeCurrency
  return parse(
    chainSchema,
    {
      id,
      name: chainName.slice(0, longestName),
      shortName: String(id),
      currency: { name: (name.trim() || symbol).slice(0, longestName), symbol, decimals },
      rpcUrls: [rpcUrl],
      explorerUrl: bestUrl(blockExplorerUrls),
      backend: 'none',
    },
    'Network',
  )
}
