import { Image } from 'lucide-react'
import type { ReactNode } from 'react'
import { count } from '../../core/text'
import type { Collectible } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { Empty, Failure, Notice } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { QueryState } from '../state/QueryState'
import { NftRow } from './NftRow'
import { NftSearch } from './NftSearch'
import { useNfts } from './useNfts'

type Props = { safe: AddedSafe; showSpam: boolean; onSend(nft: Collectible): void }

export function Collectibles({ safe, showSpam, onSend }: Props): ReactNode {
  const { nfts, hiddenAsSpam, listed, added } = useNfts(safe, showSpam)
  const { last } = listed
  const isSearch = listed.data?.source === 'local'
  const isOver = last && last.cursor === undefined && !added.isLoading
  // The search of the chain can miss some, so only a server's empty list says that there is none.
  const emptyTitle = isSearch || hiddenAsSpam > 0 || added.error ? 'No NFT found' : 'This Safe holds no NFT'
  return (
    <>
      <QueryState query={listed} subject="NFTs" />
      {isOver && nfts.length === 0 && <Empty icon={Image} title={emptyTitle} />}
      {nfts.length > 0 && (
        <VirtualList
          label="NFTs"
          items={nfts}
          onNearEnd={isSearch ? undefined : listed.loadMore}
          render={(nft) => <NftRow nft={nft} onSend={() => onSend(nft)} />}
        />
      )}
      {hiddenAsSpam > 0 && <p className="small muted">{count(hiddenAsSpam, 'NFT')} hidden as likely spam.</p>}
      {last && isSearch && !listed.moreError && <NftSearch page={last} onRetry={listed.refresh} />}
      {last?.nodeProblem ? (
        <Notice tone="warn">
          Shards could not check that the Safe still holds these. {last.nodeProblem}
        </Notice>
      ) : (
        last && <Failure error={added.error && `Could not check the NFTs that you added. ${added.error}`} />
      )}
      <Failure error={listed.moreError && `Older NFTs may be missing. ${listed.moreError}`} />
    </>
  )
}
