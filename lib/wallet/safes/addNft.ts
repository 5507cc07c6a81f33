import { invalid } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import { type Nft, nftKey } from '../../domain/backend'
import { readHeldNfts } from '../backends/confirmNfts'
import type { Engine } from '../engine'

/** For one that no search finds. */
export async function addNft(engine: Engine, { safe, nft }: { safe: string; nft: Nft }): Promise<void> {
  if ((await readHeldNfts(engine, { safe, nfts: [nft] })).length === 0)
    throw invalid("The Safe does not hold this NFT. Check the collection's address, the id and the network.")
  await engine.store.safes.patch(safe, ({ addedNfts = [] }) => ({
    addedNfts: uniqueBy([nft, ...addedNfts], nftKey),
  }))
}
