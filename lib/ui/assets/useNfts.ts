import { useEffect, useMemo, useRef } from 'react'
import type { Collectible, Sourced } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import type { Answer } from '../state/answer'
import { type Paged, usePagedQuery } from '../state/usePagedQuery'
import { useQuery } from '../state/useQuery'
import { looksLikeSpamNft } from './spam'

type Nfts = {
  nfts: Collectible[]
  hiddenAsSpam: number
  listed: Paged<Collectible>
  added: Answer<Sourced<Collectible[]>>
}

/** Those that a server or the search of the chain lists, and those that the user added, which are never spam. */
export function useNfts(safe: AddedSafe, showSpam: boolean): Nfts {
  const listed = usePagedQuery('collectibles', { safe: safe.id, showSpam })
  const named = safe.addedNfts ?? []
  const added = useQuery(
    'heldNfts',
    named.length > 0 ? { safe: safe.id, nfts: named } : undefined,
    safe.readAt,
  )

  // An NFT that comes or goes need change nothing in the Safe's own state, so each look at the Safe is one at the list too.
  const askedAt = useRef(safe.readAt)
  // The search of the chain goes on by itself, and so does a list whose pages so far hold only what has left.
  const wantsMore =
    listed.last?.cursor !== undefined &&
    !listed.moreError &&
    (listed.last.isWhole || listed.items.length === 0)
  useEffect(() => {
    if (listed.isBusy) return
    if (askedAt.current !== safe.readAt) {
      askedAt.current = safe.readAt
      listed.refresh()
    } else if (wantsMore) listed.loadMore?.()
  }, [safe.readAt, listed.isBusy, listed.last, wantsMore])

  const own = added.data?.data
  return {
    listed,
    added,
    ...useMemo(() => {
      const ownIds = new Set(own?.map(({ id }) => id))
      const listedIds = new Set(listed.items.map(({ id }) => id))
      const shown = listed.items.filter((nft) => showSpam || ownIds.has(nft.id) || !looksLikeSpamNft(nft))
      return {
        nfts: [...(own ?? []).filter(({ id }) => !listedIds.has(id)), ...shown],
        hiddenAsSpam: listed.items.length - shown.length,
      }
    }, [own, listed.items, showSpam]),
  }
}
