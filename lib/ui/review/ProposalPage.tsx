import type { ReactNode } from 'react'
import { isIntact } from '../../domain/proposals'
import { safeIdOf } from '../../safe/state'
import { Failure } from '../kit/Notice'
import { NotFound } from '../shell/NotFound'
import { useStoredRow } from '../state/stored'
import { useRow } from '../state/tables'
import { PayAgain } from '../treasury/PayAgain'
import { Review } from './Review'

export function ProposalPage({ id, leave }: { id: string; leave?: ReactNode }): ReactNode {
  const { row: proposal, isLoading, error } = useStoredRow('proposals', id)
  const safe = useRow('safes', proposal && safeIdOf(proposal))
  if (isLoading) return null
  if (error) return <Failure error={error} />
  if (!proposal || !safe) return <NotFound title="This proposal is not in Shards" />
  const { status, payload } = proposal
  const again = status.step === 'executed' && payload.kind === 'transaction' && isIntact(proposal) && (
    <PayAgain safe={safe} call={payload.transaction} />
  )
  return (
    <div className="sheet-page">
      <Review
        key={id}
        safe={safe}
        signable={proposal}
        hash={proposal.hash}
        proposal={proposal}
        leave={leave ?? again}
      />
    </div>
  )
}
