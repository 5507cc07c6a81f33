import { Image } from 'lucide-react'
import type { ReactNode } from 'react'
import { briefAddress, reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Empty, Failure } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { QueryState } from '../state/QueryState'
import { usePagedQuery } from '../state/usePagedQuery'
import type { Sendable } from './SendDialog'

/** No picture is loaded: its host would learn who holds the NFT. */
export function Collectibles({
  safe,
  showSpam,
  onSend,
}: {
  safe: AddedSafe
  showSpam: boolean
  onSend(asset: Sendable): void
}): ReactNode {
  const query = usePagedQuery('collectibles', { safe: safe.id, showSpam }, safe.state.nonce)
  return (
    <>
      <QueryState query={query} subject="NFTs" />
      {query.data && query.items.length === 0 && <Empty icon={Image} title="This Safe holds no NFT" />}
      {query.items.length > 0 && (
        <VirtualList
          label="NFTs"
          items={query.items}
          onNearEnd={query.loadMore}
          render={({ token, tokenId, collection, name, uri }) => (
            <div className="item">
              <span className="avatar">
                <Image aria-hidden />
              </span>
              <span className="grow stack tight">
                <strong className="clip">
                  {reveal(name ?? collection)} #{String(tokenId)}
                </strong>
                <span className="small muted clip">
                  {briefAddress(token)}
                  {uri && (
                    <>
                      {' '}
                      · <ExternalLink href={uri}>{reveal(uri)}</ExternalLink>
                    </>
                  )}
                </span>
              </span>
              <Button kind="quiet" aria-label={`Send #${tokenId}`} onClick={() => onSend({ token, tokenId })}>
                Send
              </Button>
            </div>
          )}
        />
      )}
      <Failure error={query.moreError} />
    </>
  )
}
