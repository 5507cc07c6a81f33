import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import type { Flagged } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { Notice } from '../kit/Notice'
import { useRows } from '../state/tables'

export function FlaggedItems({ safe, kind }: { safe: AddedSafe; kind: Flagged['kind'] }): ReactNode {
  return useRows('flagged')
    .filter((item) => item.safe === safe.id && item.kind === kind)
    .map(({ id, nonce, claimedHash, reason }) => (
      <Notice key={id} tone="bad">
        <strong>
          A {kind}
          {nonce !== undefined && ` at nonce ${nonce}`} does not check out, and cannot be signed.
        </strong>{' '}
        {reason}
        <p className="mono">{reveal(claimedHash)}</p>
      </Notice>
    ))
}
