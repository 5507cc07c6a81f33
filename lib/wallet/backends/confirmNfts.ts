import { recentNfts } from '../../backends/local/nfts'
import { messageOf } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import { type Collectible, type Nft, type Page, type Sourced, toCollectible } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { readOwnership } from '../../node/nftOwnership'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf, safeOf } from '../engine'

/** Those that the chain says the Safe holds. One in `listed` also stays, unconfirmed, if its contract cannot be asked. */
async function confirm(
  engine: Engine,
  { chainId, safe }: AddedSafe,
  candidates: Collectible[],
  listed: Collectible[] = [],
): Promise<Collectible[]> {
  const listedIds = new Set(listed.map(({ id }) => id))
  const all = uniqueBy([...candidates.filter(({ id }) => !listedIds.has(id)), ...listed], ({ id }) => id)
  const ownership = await readOwnership(nodeOf(engine, chainId), safe, all)
  return all.flatMap((nft, index): Collectible[] => {
    const { held = 'unknown', collection = '' } = ownership[index] ?? {}
    if (held === 'unknown') return listedIds.has(nft.id) ? [nft] : []
    return held === 'none' ? [] : [{ ...nft, collection: nft.collection || collection, held }]
  })
}

/** Those of `nfts` that the Safe holds now. */
export const readHeldNfts = (engine: Engine, input: { safe: string; nfts: Nft[] }): Promise<Collectible[]> =>
  confirm(engine, safeOf(engine, input.safe), input.nfts.map(toCollectible))

/** A page as the chain has it: without what has left, and with what a server has not heard of yet. */
export async function confirmNftPage(
  engine: Engine,
  input: { safe: string; cursor?: string },
  { data: page, source }: Sourced<Page<Collectible>>,
): Promise<Page<Collectible>> {
  const safe = safeOf(engine, input.safe)
  if (source === 'local') return { ...page, items: await confirm(engine, safe, page.items) }
  const recent = input.cursor
    ? undefined
    : await recentNfts({ node: nodeOf(engine, safe.chainId), cache: engine.cache }, safe).catch(
        carryOn(engine, 'Looking for new NFTs', 'node-unreachable', 'rate-limited'),
      )
  try {
    return { ...page, items: await confirm(engine, safe, recent ?? [], page.items) }
  } catch (error) {
    await carryOn(engine, 'Checking who owns NFTs', 'node-unreachable', 'rate-limited')(error)
    return { ...page, nodeProblem: messageOf(error) }
  }
}
