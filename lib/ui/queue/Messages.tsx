import { MessageSquareText } from 'lucide-react'
import './messages.css'
import { Fragment, type ReactNode } from 'react'
import { groupOfProposals } from '../../domain/archive'
import { isDismissible } from '../../domain/dismissal'
import type { AddedSafe } from '../../domain/safes'
import { Page } from '../kit/Layout'
import { Empty, Failure } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { DismissMessage } from '../share/DismissMessage'
import { useStoredRows } from '../state/stored'
import { FlaggedItems } from './FlaggedItems'
import { ProposalRow } from './ProposalRow'

export function Messages({ safe }: { safe: AddedSafe }): ReactNode {
  const { rows, isLoading, error } = useStoredRows('proposals', {
    group: groupOfProposals(safe.id, 'message'),
  })
  const messages = rows.toSorted((a, b) => b.createdAt - a.createdAt)
  return (
    <Page title="Messages">
      <Freshness safe={safe} />
      <FlaggedItems safe={safe} kind="message" />
      <Failure error={error} />
      {messages.length === 0 ? (
        !isLoading && (
          <Empty icon={MessageSquareText} title="No messages">
            When a dapp asks the Safe to sign something, it appears here.
          </Empty>
        )
      ) : (
        <ul className="list">
          {messages.map((proposal) => (
            <Fragment key={proposal.id}>
              <ProposalRow proposal={proposal} safe={safe} />
              {isDismissible(proposal, safe.state) && (
                <li className="row-actions">
                  <DismissMessage proposal={proposal} />
                </li>
              )}
            </Fragment>
          ))}
        </ul>
      )}
    </Page>
  )
}
