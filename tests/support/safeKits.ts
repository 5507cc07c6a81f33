// Safe's own released clients, as an outside owner or delegate uses them.
import { createRequire } from 'node:module'
import { type Address, bytesToHex } from 'viem'
import { published } from '../../sandbox/artifacts'
import type { Chain } from '../../sandbox/chain'
import { keyOf } from '../../sandbox/coOwner'

export async function safeKits(chain: Chain, serviceUrl: string, safeAddress: Address, account: Address) {
  const require = createRequire(import.meta.url)
  const [{ default: Safe }, { default: ApiKit }] = [
    require('@safe-global/protocol-kit'),
    require('@safe-global/api-kit'),
  ]
  const contractNetworks = {
    [chain.id]: {
      multiSendAddress: published('1.4.1', 'MultiSend').address,
      multiSendCallOnlyAddress: published('1.4.1', 'MultiSendCallOnly').address,
      fallbackHandlerAddress: published('1.4.1', 'CompatibilityFallbackHandler').address,
    },
  }
  const kit = await Safe.init({
    provider: chain.url,
    signer: bytesToHex(keyOf(account).getHdKey().privateKey as Uint8Array),
    safeAddress,
    contractNetworks,
  })
  return { kit, api: new ApiKit({ chainId: BigInt(chain.id), txServiceUrl: `${serviceUrl}/api` }) }
}
