import { MessageSquareText } from 'lucide-react'
import type { ReactNode } from 'react'
import { belongsTo } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Page } from '../kit/Layout'
import { Empty } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { useRows } from '../state/tables'
import { FlaggedItems } from './FlaggedItems'
import { ProposalRow } from './ProposalRow'

export function Messages({ safe }: { safe: AddedSafe }): ReactNode {
  const messages = useRows('proposals')
    .filter((proposal) => proposal.payload.kind === 'message' && belongsTo(proposal, safe))
    .sort((a, b) => b.createdAt - a.createdAt)
  return (
    <Page title="Messages">
      <Freshness safe={safe} />
      <FlaggedItems safe={safe} kind="message" />
      {messages.length === 0 ? (
        <Empty icon={MessageSquareText} title="No messages">
          When a dapp asks the Safe to sign something, it appears here.
        </Empty>
      ) : (
        <ul className="list">
          {messages.map((proposal) => (
            <ProposalRow key={proposal.id} proposal={proposal} safe={safe} />
          ))}
        </ul>
      )}
    </Page>
  )
}
