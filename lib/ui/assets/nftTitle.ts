import { briefAddress, reveal, shorten } from '../../core/text'
import type { Collectible } from '../../domain/backend'

/** Some ids are hashes of 77 digits. */
const briefId = (tokenId: bigint): string =>
  tokenId < 10n ** 12n ? String(tokenId) : briefAddress(String(tokenId))

export const nftTitle = ({ name, collection, tokenId }: Collectible): string =>
  `${reveal(shorten(name || collection || 'NFT', 60))} #${briefId(tokenId)}`
