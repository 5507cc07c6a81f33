import { type Address, parseAbi } from 'viem'
import { unique } from '../core/lists'
import type { Collectible, Nft } from '../domain/backend'
import { tokenAbi } from '../safe/tokens'
import { type Read, read, readAll } from './lens'
import type { Node } from './node'
import { heldOfNft, interfaceIds } from './tokens'

const nameAbi = parseAbi(['function name() view returns (string)'])

/** `held` is 'unknown' where the contract follows neither standard, and so cannot be asked. */
export type Ownership = { collection: string; held: NonNullable<Collectible['held']> | 'none' | 'unknown' }

function heldFrom(asOwner: unknown, balance: unknown, isErc721: unknown): Ownership['held'] {
  if (typeof balance === 'bigint' && balance > 0n) return { standard: 'erc1155', amount: balance }
  if (asOwner === 1n) return { standard: 'erc721', amount: 1n }
  // An ERC-721 reverts when it is asked who owns an id that was burnt.
  return asOwner === undefined && balance === undefined && isErc721 !== true ? 'unknown' : 'none'
}

/** What `holder` has of each NFT, all at one block. Each is asked in both standards, which spares a round trip to learn its own. */
export async function readOwnership(node: Node, holder: Address, nfts: readonly Nft[]): Promise<Ownership[]> {
  const collections = unique(nfts.map(({ token }) => token))
  const reads: Read<unknown>[] = [
    ...nfts.flatMap(({ token, tokenId }) => [
      heldOfNft(token, 'erc721', tokenId, holder),
      heldOfNft(token, 'erc1155', tokenId, holder),
    ]),
    ...collections.flatMap((token) => [
      read(token, nameAbi, 'name'),
      read(token, tokenAbi, 'supportsInterface', [interfaceIds.erc721]),
    ]),
  ]
  const answers = await readAll(node, reads)
  const pairAt = (index: number): unknown[] => answers.slice(2 * index, 2 * index + 2)
  return nfts.map(({ token }, index) => {
    const [asOwner, balance] = pairAt(index)
    const [name, isErc721] = pairAt(nfts.length + collections.indexOf(token))
    return { collection: typeof name === 'string' ? name : '', held: heldFrom(asOwner, balance, isErc721) }
  })
}
