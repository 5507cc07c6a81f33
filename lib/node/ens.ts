import { type Address, createClient, custom } from 'viem'
import { getEnsAddress, getEnsName, getEnsText } from 'viem/actions'
import { isEnsName } from '../core/addresses'
import { invalid } from '../core/errors'
import { quote } from '../core/text'
import type { Node } from './node'

/** ENS's Universal Resolver, the same on Ethereum and Sepolia. */
const universalResolverAddress = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee'

// Off-chain look-ups stay off: a name could point Shards at any host.
const clientOf = (node: Node): ReturnType<typeof createClient> =>
  createClient({
    ccipRead: false,
    transport: custom({ request: ({ method, params }) => node.request(method, params) }, { retryCount: 0 }),
  })

export { isEnsName }

export async function resolveName(node: Node, name: string): Promise<Address> {
  const address =
    isEnsName(name) &&
    (await getEnsAddress(clientOf(node), { name: name.toLowerCase(), universalResolverAddress }).catch(() => {
      throw invalid(`${quote(name)} could not be looked up on the chain. Use the address.`)
    }))
  if (!address) throw invalid(`${quote(name)} is not an ENS name with an address.`)
  return address
}

export type EnsProfile = { name?: string; avatar?: string }

/** An avatar counts only when it is stored inline, since fetching one would contact its host. */
export async function readProfile(node: Node, address: Address): Promise<EnsProfile> {
  const name = await getEnsName(clientOf(node), { address, universalResolverAddress })
  if (!name || !isEnsName(name)) return {}
  const avatar = await getEnsText(clientOf(node), { name, key: 'avatar', universalResolverAddress })
  return { name, avatar: avatar?.startsWith('data:image/') ? avatar : undefined }
}
