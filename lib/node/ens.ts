import type { Address } from 'viem'
import { getEnsAddress, getEnsName, getEnsText } from 'viem/actions'
import { isEnsName } from '../core/addresses'
import { failure, invalid, isKind, kindOfError, messageOf } from '../core/errors'
import { quote } from '../core/text'
import type { Node } from './node'
import { runAction } from './runAction'

/** ENS's Universal Resolver, the same on Ethereum and Sepolia. */
const universalResolverAddress = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee'

export { isEnsName }

export async function resolveName(node: Node, name: string): Promise<Address> {
  const address =
    isEnsName(name) &&
    (await runAction(node, (client) =>
      getEnsAddress(client, { name: name.toLowerCase(), universalResolverAddress, blockNumber: node.block }),
    ).catch((cause: unknown) => {
      const advice = isKind(cause, 'rate-limited') ? messageOf(cause) : 'Use the address.'
      throw failure(kindOfError(cause), `${quote(name)} could not be looked up on the chain. ${advice}`, {
        cause,
      })
    }))
  if (!address) throw invalid(`${quote(name)} is not an ENS name with an address.`)
  return address
}

export type EnsProfile = { name?: string; avatar?: string }

/** An avatar counts only when it is stored inline, since fetching one would contact its host. */
export async function readProfile(node: Node, address: Address): Promise<EnsProfile> {
  const name = await runAction(node, (client) =>
    getEnsName(client, { address, universalResolverAddress, blockNumber: node.block }),
  )
  if (!name || !isEnsName(name)) return {}
  const avatar = await runAction(node, (client) =>
    getEnsText(client, { name, key: 'avatar', universalResolverAddress, blockNumber: node.block }),
  )
  return { name, avatar: avatar?.startsWith('data:image/') ? avatar : undefined }
}
