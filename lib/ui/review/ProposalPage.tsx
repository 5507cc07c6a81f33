import type { ReactNode } from 'react'
import { safeIdOf } from '../../safe/state'
import { NotFound } from '../shell/NotFound'
import { useRow } from '../state/tables'
import { Review } from './Review'

export function ProposalPage({ id, leave }: { id: string; leave?: ReactNode }): ReactNode {
  const proposal = useRow('proposals', id)
  const safe = useRow('safes', proposal && safeIdOf(proposal))
  if (!proposal || !safe) return <NotFound title="This proposal is not in Shards" />
  return (
    <div className="sheet-page">
      <Review key={id} safe={safe} signable={proposal} proposal={proposal} leave={leave} />
    </div>
  )
}
