// The NFTs that the user has named by hand. They only say where to look: the chain says whether the Safe holds them.
import { useMemo } from 'react'
import * as z from 'zod/mini'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { uniqueBy } from '../../core/lists'
import { type Nft, nftKey, nftSchema } from '../../domain/backend'

const useKept = create<Record<string, unknown>>()(persist(() => ({}), { name: 'addedNfts' }))

// Or one tab's next addition would overwrite another's.
addEventListener('storage', ({ key }) => key === 'addedNfts' && void useKept.persist.rehydrate())

const nftsIn = (kept: unknown): Nft[] => z.array(nftSchema).safeParse(kept).data ?? []

export function useAddedNfts(safe: string): Nft[] {
  const kept = useKept((all) => all[safe])
  return useMemo(() => nftsIn(kept), [kept])
}

export function addNft(safe: string, nft: Nft): void {
  const nfts = uniqueBy([nft, ...nftsIn(useKept.getState()[safe])], nftKey)
  useKept.setState({ [safe]: nfts.map(({ token, tokenId }) => ({ token, tokenId: String(tokenId) })) })
}
