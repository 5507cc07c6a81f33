import { Image } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatAmount } from '../../core/amounts'
import { briefAddress, reveal, shorten } from '../../core/text'
import type { Collectible } from '../../domain/backend'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Tag } from '../kit/Notice'
import { nftTitle } from './nftTitle'

/** A longer figure would leave a narrow row no room for the name. Send shows it in full. */
const mostSpelledOut = 10n ** 9n

/** No picture is loaded: its host would learn who holds the NFT. */
export function NftRow({ nft, onSend }: { nft: Collectible; onSend(): void }): ReactNode {
  const { token, tokenId, uri, held } = nft
  return (
    <div className="item">
      <span className="avatar">
        <Image aria-hidden />
      </span>
      <span className="grow stack tight">
        <strong className="break" title={`#${tokenId}`}>
          {nftTitle(nft)}
        </strong>
        <span className="small muted break">
          {briefAddress(token)}
          {uri && (
            <>
              {' '}
              · <ExternalLink href={uri}>{reveal(shorten(uri, 60))}</ExternalLink>
            </>
          )}
        </span>
      </span>
      {held?.standard === 'erc1155' && (
        <span className="stack tight end">
          <strong className="break" title={formatAmount(held.amount, 0)}>
            {held.amount > mostSpelledOut ? 'Over 1 billion' : formatAmount(held.amount, 0)}
          </strong>{' '}
          <span className="small muted">held</span>
        </span>
      )}
      {held ? (
        <Button kind="quiet" aria-label={`Send ${nftTitle(nft)}`} onClick={onSend}>
          Send
        </Button>
      ) : (
        <Tag tone="warn">Not confirmed</Tag>
      )}
    </div>
  )
}
