import type { ReactNode } from 'react'
import { grouped } from '../../core/text'
import type { Collectible, Page } from '../../domain/backend'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'

/** How far the search of the chain has come, or why it cannot go on. */
export function NftSearch({ page, onRetry }: { page: Page<Collectible>; onRetry(): void }): ReactNode {
  const { halt, cursor, progress = 0 } = page
  if (halt)
    return (
      <Notice tone="warn">
        <div className="row spread top">
          <span>
            NFTs may be missing here. {halt.reason}
            {halt.isFinal &&
              ' Use “Add an NFT” for one that you know of, or choose another node in the options.'}
          </span>
          {!halt.isFinal && (
            <Button kind="quiet" onClick={onRetry}>
              Try again
            </Button>
          )}
        </div>
      </Notice>
    )
  if (cursor === undefined)
    return (
      <p className="small muted">
        Found by searching the chain back to the Safe's creation. If one is missing, use “Add an NFT”.
      </p>
    )
  return (
    <div className="stack tight">
      <progress aria-label="Search for NFTs" value={progress} />
      <p className="small muted">
        Searching the chain: back to block {grouped(String(BigInt(cursor) + 1n))} so far. NFTs that arrived
        earlier are not listed yet.
      </p>
    </div>
  )
}
